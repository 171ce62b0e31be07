"""What the archive costs and saves: `scripts/bench archive [PART]...`."""

import random
import secrets
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from statistics import mean, median
from typing import Any

import click
from redis import Redis
from sqlalchemy import text

from benchmarks.harness import (
    Client,
    Server,
    cardledger,
    in_rotation,
    milliseconds,
    report,
)
from benchmarks.storage import play_like_a_person
from benchmarks.versus import load
from cardledger import wiring
from cardledger.domain.ledger.chain import next_entry
from cardledger.domain.match import hosting
from cardledger.domain.match.evolve import apply, fold
from cardledger.domain.match.moves import decide
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import legal_moves
from cardledger.service.application.archiver import Archiver
from cardledger.service.history.database import Database
from cardledger.service.history.engines import sqlite_url
from cardledger.service.history.sql_archive import SqlArchive
from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, Occupant
from cardledger.settings import DATABASE_FILE

DISK = {"go_fish": (200, 8), "hand_and_foot": (25, 32)}


@contextmanager
def without_archiver() -> Iterator[tuple[Server, Store, Database]]:
    """A server whose archiving is left to the benchmark."""
    with cardledger(CARDLEDGER_BOT_WORKERS="0", CARDLEDGER_RATE_LIMIT="off") as server:
        database = wiring.database(sqlite_url(server.folder / DATABASE_FILE), patience=None)
        store = Store(Backend.at(server.redis_url), archive=SqlArchive(database), cache_size=1)
        Archiver(store).attach()
        yield server, store, database


def add_games(store: Store, count: int, players: int = 1000) -> list[str]:
    """Whole random games of Go Fish between named players, put straight into Redis."""
    setup, game_ids = Setup.of("go_fish", [{"kind": "human"}] * 2), []
    for _ in range(count):
        game_id = keys.game_id(random.choice(store.tags), secrets.token_bytes(32))
        seed, now = secrets.token_bytes(32), int(time.time() * 1000) - 1000
        entries = [next_entry(hosting.create(game_id, setup, seed), None, seed, now)]
        match = fold(entries)
        while match.turn:
            move: Any = random.choice(legal_moves(match, match.turn.seat))
            entries.append(next_entry(decide(match, seed, match.turn.seat, move), match, seed, now))
            apply(match, entries[-1])
        people = (Occupant(f"Name {n}", f"player-{n}") for n in random.sample(range(players), 2))
        info = GameInfo(
            seed.hex(), secrets.token_hex(16), tuple(people), rated=True, finished_here=True
        )
        store.add_whole_game(entries, info)
        game_ids.append(game_id)
    return game_ids


def memory() -> None:
    with without_archiver() as (server, store, _):
        redis, used = Redis.from_url(server.redis_url), []
        for count in (1000, 9000):
            for _thousand in range(count // 1000):
                add_games(store, 1000)
                Archiver(store, 0).catch_up()
            # Redis frees in the background, and trims its clients' buffers once they are idle.
            time.sleep(3)
            info: Any = redis.info("memory")
            ours: list[Any] = [redis.memory_usage(key, 0) for key in redis.scan_iter()]
            used.append((info["used_memory"], sum(ours)))
    (first, first_keys), (last, last_keys) = used[0], used[-1]
    report(
        "Redis memory after 10,000 finished games against 1,000",
        f"{last / 1e6:.2f} MB against {first / 1e6:.2f} MB, {last / first:.2f} times; "
        f"in keys, {last_keys / 1e3:.0f} KB against {first_keys / 1e3:.0f} KB",
        met=last / first <= 1.1,
    )


def rate() -> None:
    """Sealing, verifying, storing, every read model of a rated game, and leaving Redis."""
    rates = []
    with without_archiver() as (_, store, _):
        for _round in range(5):
            add_games(store, 400)
            rates.append(400 / milliseconds(Archiver(store, 0).catch_up) * 1000)
    measured = f"{median(rates):.0f} a second ({min(rates):.0f} to {max(rates):.0f})"
    report("Go Fish games archived by one worker", measured, met=median(rates) >= 100)


def disk() -> None:
    with without_archiver() as (server, store, database):
        client = Client(server.url)

        def used() -> int:
            size = text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
            return int(database.read(lambda connection: connection.scalar(size)))

        for game, (count, most_kb) in DISK.items():
            before = used()
            entries = mean(play_like_a_person(client, game).version for _ in range(count))
            Archiver(store, 0).catch_up()
            kb = (used() - before) / count / 1000
            measured = f"{kb:.1f} KB for {entries:.0f} entries, the mean of {count} games"
            report(f"disk for a {game} game", measured, met=kb <= most_kb)


def pad(database: Database, rows: int) -> None:
    """Add rows of other players' games, spread through every index. They have empty logs."""
    numbers = f"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {rows})"
    statements = (
        "PRAGMA cache_size = -1000000",
        f"{numbers} INSERT INTO games (id, game, created_ms, ended_ms, reason, rated, pool, head,"
        " revision, summary, info, adopted) SELECT lower(hex(randomblob(12))), game,"
        " created_ms - i * 2000, ended_ms - i * 2000, reason, rated, pool, head, x'', summary,"
        " info, adopted FROM n, (SELECT * FROM games LIMIT 1)",
        "INSERT INTO game_logs SELECT position, x'', x'' FROM games WHERE revision = x''",
        "INSERT INTO game_players (game_id, seat, player_id, kind, won, resigned, created_ms,"
        " ended_ms) SELECT id, column1, 'player-' || (20 + abs(random()) % 50000), 'human', 0, 0,"
        " created_ms, ended_ms FROM games, (VALUES (0), (1)) WHERE revision = x''",
    )
    database.write(lambda connection: list(map(connection.exec_driver_sql, statements)))
    database.close()


def reads() -> None:
    with ExitStack() as stack:
        samplers = {}
        for rows in (100_000, 1_000_000):
            server, store, database = stack.enter_context(without_archiver())
            game_ids = add_games(store, 600, players=20)
            Archiver(store, 0).catch_up()
            pad(database, rows - len(game_ids))
            paths = {
                # Each game once, so that none is in the process's cache.
                "an archived view": (f"/v1/games/{game_id}" for game_id in game_ids),
                "a player's list": (f"/v1/games?player_id=player-{n % 20}" for n in range(600)),
            }
            for name, each in paths.items():
                samplers[f"{name} {rows}"] = _getting(server, each)
        times = in_rotation(samplers, times=500)
    for name in paths:
        large, small = times[f"{name} 1000000"], times[f"{name} 100000"]
        measured = f"{large:.2f} ms against {small:.2f} ms, {large / small:.2f} times"
        report(f"{name}, with 1,000,000 games against 100,000", measured, met=large / small <= 1.2)


def _getting(server: Server, paths: Iterator[str]) -> Any:
    # On first use, since the server closes a connection that is idle while the other is filled.
    client = cache(lambda: Client(server.url))
    return lambda: milliseconds(client().get, next(paths))


def moves() -> None:
    """Off is a server that is given a Redis URL, and so has no database."""
    with (
        cardledger(CARDLEDGER_ARCHIVE_AFTER_SECONDS="1") as on,
        cardledger(CARDLEDGER_BOT_WORKERS="0") as lender,
        cardledger(CARDLEDGER_REDIS_URL=lender.redis_url) as off,
    ):
        store, sides = Store(Backend.at(on.redis_url)), {"on": on, "off": off}
        rates: dict[str, list[float]] = {"on": [], "off": []}
        lags = []
        for number in range(8):
            for side in sorted(sides, reverse=number % 2 == 0):
                rates[side].append(load("http", sides[side], "go_fish", 4)["rate"])
                lags.append(store.archive_outbox.backlog(is_wanted=True).oldest_seconds)
                # So that the archiver's last games don't fall into the other side's round.
                time.sleep(2 if side == "on" else 0)
    # The first round warms both up.
    with_it, without = median(rates["on"][1:]), median(rates["off"][1:])
    report(
        "moves a second with the archive on against off",
        f"{with_it:,.0f} against {without:,.0f}, {with_it / without:.2f} times, "
        f"with a lag of at most {max(lags):.1f} s",
        met=with_it / without >= 0.9,
    )


PARTS = {part.__name__: part for part in (memory, rate, disk, reads, moves)}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
def main(parts: tuple[str, ...]) -> None:
    """On SQLite. `reads` needs 2 GB of disk."""
    for part in parts or PARTS:
        PARTS[part]()


if __name__ == "__main__":
    main()
