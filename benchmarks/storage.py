"""Cold replay from Redis, and the memory of a finished game: `scripts/bench storage`."""

import random
from statistics import mean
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
from cardledger.domain.games import GAMES
from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store

LENGTHS = (500, 1000, 2000, 4000)
MEMORY = {"go_fish": (100, 16), "hand_and_foot": (12, 128)}


def long_game(client: Client, entries: int) -> str:
    """Random Hand and Foot with no undo, so that every entry stays in the stream."""
    options = {"packs": 8, "minimums": [50] * 8, "natural_books": 5, "unnatural_books": 5}
    table = Table(client, "hand_and_foot", [HUMAN] * 6, options=options)
    while table.version < entries:
        table.play(random.choice([m for m in table.view()["legal_moves"] if m["type"] != "undo"]))
    return table.id


def cold_replay(server: Server, client: Client) -> None:
    store = Store(Backend.at(server.redis_url))

    def sampler(game_id: str) -> Any:
        def sample() -> float:
            store.cache.drop(game_id)
            return milliseconds(store.reader.load, game_id)

        return sample

    times = in_rotation({str(n): sampler(long_game(client, n)) for n in LENGTHS}, times=30)
    for length in LENGTHS:
        rate = length / times[str(length)] * 1000
        report(f"cold replay of {length:,} entries", f"{rate:,.0f} a second", met=rate >= 50_000)


def play_like_a_person(client: Client, game: str) -> Table:
    """The `normal` bot's moves, sent over HTTP with an idempotency key each, as an app would."""
    table = Table(client, game, [{**HUMAN, "name": name} for name in ("Ada", "Grace")])
    logs: list[list[Any]] = [[], []]
    while (seat := table.turn) is not None:
        after = logs[seat][-1]["seq"] if logs[seat] else 0
        page = client.get(
            f"/v1/games/{table.id}/events?after={after}&limit=1000", table.tokens[seat]
        )
        logs[seat] += page["entries"]
        table.play(GAMES[game].bots["normal"](page["view"], logs[seat], random.Random()))
    return table


def memory(server: Server, client: Client) -> None:
    """The growth of everything in Redis that holds a game, the indexes included."""
    redis = Redis.from_url(server.redis_url)

    def used() -> int:
        sizes: list[Any] = [redis.memory_usage(key, 0) for key in redis.scan_iter("cardledger:{*")]
        return int(sum(sizes))

    for game, (count, most_kb) in MEMORY.items():
        before = used()
        entries = mean(play_like_a_person(client, game).version for _ in range(count))
        kb = (used() - before) / count / 1000
        measured = f"{kb:.1f} KB for {entries:.0f} entries, the mean of {count} games"
        report(f"Redis memory for a finished {game} game", measured, met=kb <= most_kb)


def main() -> None:
    with cardledger(CARDLEDGER_RATE_LIMIT="off") as server:
        client = Client(server.url)
        memory(server, client)
        cold_replay(server, client)


if __name__ == "__main__":
    main()
