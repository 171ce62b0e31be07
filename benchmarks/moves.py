"""What one move costs on an idle server, and a bot's answer to it: `scripts/bench moves`."""

import random
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from redis import Redis

from benchmarks.harness import (
    HUMAN,
    Client,
    Server,
    Table,
    cardledger,
    in_rotation,
    milliseconds,
    report,
)

BOT = {"kind": "bot"}
ACES = ["AS", "AH", "AD"]
OPENING = {"type": "meld", "melds": [{"rank": "A", "cards": ACES}]}
SAMPLES = 500


def go_fish_moves(client: Client, pause: float = 0) -> Iterator[float]:
    """The time of each move in random games between two people, without end."""
    while True:
        table = Table(client, "go_fish", [HUMAN, HUMAN])
        while table.turn is not None:
            move = random.choice(table.view()["legal_moves"])
            time.sleep(pause)
            yield milliseconds(table.play, move)


def round_trips(server: Server, client: Client) -> None:
    """Counts what Redis is sent during moves, on a server with no sweeper to add to it."""
    redis, trips, moves = Redis.from_url(server.redis_url), 0, 0

    def reads() -> int:
        info: Any = redis.info("stats")
        return int(info["total_reads_processed"])

    while moves < SAMPLES:
        table = Table(client, "go_fish", [HUMAN, HUMAN])
        while table.turn is not None:
            move = random.choice(table.view()["legal_moves"])
            before = reads()
            table.play(move)
            # One of them is our own second INFO.
            trips += reads() - before - 1
            moves += 1
    report("Redis round trips for a move", f"{trips / moves:.3f}", met=round(trips / moves, 1) == 1)


def hand_and_foot_at(client: Client, version: int) -> Table:
    """A game whose log has grown by melding and undoing, so that its table stays the same size."""
    deal = [*ACES, "3C", "3S", *[f"{rank}C" for rank in range(4, 9)]]
    options = {"hand_size": 5, "foot_size": 5}
    table = Table(client, "hand_and_foot", [HUMAN] * 2, options=options, stacked_decks=[deal * 2])
    while True:
        table.play({"type": "draw"})
        # A turn may have 500 entries.
        turn_ends = table.version + 400
        while table.version < min(version, turn_ends):
            meld_and_undo(table)
        if table.version >= version:
            return table
        spare = next(card for card in table.view()["table"]["hand"] if card not in ACES)
        table.play({"type": "discard", "card": spare})


def meld_and_undo(table: Table) -> float:
    return (milliseconds(table.play, OPENING) + milliseconds(table.play, {"type": "undo"})) / 2


def late_against_early(client: Client) -> None:
    late = hand_and_foot_at(client, 4900)
    times = in_rotation(
        {
            "early": lambda: meld_and_undo(hand_and_foot_at(client, 50)),
            "late": lambda: meld_and_undo(late),
        },
        times=100,
    )
    ratio = times["late"] / times["early"]
    measured = f"{times['late']:.2f} ms against {times['early']:.2f} ms, {ratio:.2f} times"
    report("a move at entry 5,000 against one at entry 50", measured, met=ratio <= 1.2)


def bot_replies(server: Server, client: Client, pause: float) -> Iterator[float]:
    """From sending a move that passes the turn, until the feed shows that the bot has moved."""
    while True:
        table, feed = Table(client, "go_fish", [HUMAN, BOT]), Client(server.url)
        views = feed.follow(table.id, table.tokens[0])
        view = next(views)
        while view["turn"] is not None:
            if view["turn"] == 1:
                view = next(views)
                continue
            table.turn = 0
            time.sleep(pause)
            started = time.perf_counter()
            table.play(random.choice(view["legal_moves"]))
            awaited = table.version + (table.turn == 1)
            view = next(seen for seen in views if seen["version"] >= awaited)
            if awaited > table.version:
                yield (time.perf_counter() - started) * 1000
        feed.close()


def bot_reply_against_plain_move(server: Server, client: Client) -> None:
    # Long enough for the worker to have finished its last job, and for the server to be idle.
    pause = 0.02
    plain, replies = go_fish_moves(client, pause), bot_replies(server, client, pause)
    times = in_rotation({"plain": plain.__next__, "bot": replies.__next__}, times=200)
    ratio = times["bot"] / times["plain"]
    measured = f"{times['bot']:.2f} ms against {times['plain']:.2f} ms, {ratio:.1f} times"
    report("a bot's first reply against a plain move", measured, met=ratio <= 5)


def bot_games(client: Client, game: str, count: int) -> None:
    started = time.perf_counter()
    tables = [Table(client, game, [BOT, BOT]) for _ in range(count)]
    for table in tables:
        while client.get(f"/v1/games/{table.id}")["status"] != "finished":
            time.sleep(0.1)
    seconds = time.perf_counter() - started
    entries = sum(client.get(f"/v1/games/{table.id}")["version"] for table in tables)
    measured = f"{count / seconds:.1f} a second ({entries / seconds:,.0f} moves a second)"
    report(f"{game} games between `normal` bots, one worker", measured)


def main() -> None:
    with cardledger(CARDLEDGER_BOT_WORKERS="0") as server:
        round_trips(server, Client(server.url))
    with cardledger() as server:
        client = Client(server.url)
        moves = go_fish_moves(client)
        report("a Go Fish move", f"{median(next(moves) for _ in range(SAMPLES)):.2f} ms")
        late_against_early(client)
        bot_reply_against_plain_move(server, client)
        bot_games(client, "go_fish", 100)
        bot_games(client, "hand_and_foot", 15)


if __name__ == "__main__":
    main()
