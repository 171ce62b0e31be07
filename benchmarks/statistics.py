"""Statistics and leaderboards, in a large archive and a small: `scripts/bench statistics`."""

import argparse
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import Connection, Table, insert

from benchmarks.harness import Client, cardledger, in_rotation, milliseconds, report
from cardledger import wiring
from cardledger.service.history.engines import sqlite_url
from cardledger.service.history.read_models.against_bots import bot_stats
from cardledger.service.history.read_models.ratings import rating_counts, ratings
from cardledger.service.history.read_models.skill import Skill, after_game
from cardledger.service.history.read_models.statistics import player_stats
from cardledger.service.history.tables import games

SIZES = (100_000, 1_000_000)
# So there are ten times the players too, which is what a rank could cost.
GAMES_A_PLAYER = 20
MOST_RATIO = 1.2


def likely_skills() -> list[Skill]:
    """Those of 2,000 players of mixed strength, after their games."""
    rng = random.Random(0)
    strengths = [rng.gauss(0, 1) for _ in range(2000)]
    skills = [Skill()] * len(strengths)
    for _ in range(len(skills) * GAMES_A_PLAYER // 2):
        a, b = rng.sample(range(len(skills)), 2)
        scores = [round(100 * rng.gauss(strengths[it], 1)) for it in (a, b)]
        skills[a], skills[b] = after_game([skills[a], skills[b]], [[0], [1]], scores, [])
    return skills


def fill(connection: Connection, size: int, likely: list[Skill]) -> None:
    """Rows are written directly, since playing and archiving a million games would take hours."""

    def write(table: Table, rows: Iterator[dict[str, Any]]) -> None:
        while batch := list(islice(rows, 10_000)):
            connection.execute(insert(table), batch)

    blanks = dict.fromkeys(("revision", "summary", "info", "adopted"), b"")
    pool = {"game": "go_fish", "pool": "default"}
    game = {**pool, **blanks, "reason": "completed", "rated": True, "head": ""}
    write(games, ({**game, "id": f"{n:024}", "created_ms": n, "ended_ms": n} for n in range(size)))
    rng = random.Random(size)
    drawn = rng.choices(likely, k=2 * size // GAMES_A_PLAYER)
    skills = {f"u-{n}": Skill(rng.gauss(it.mu, 0.5), it.sigma) for n, it in enumerate(drawn)}
    totals = {"game": "go_fish", "played": GAMES_A_PLAYER, "won": 9}
    scores = {"resigned": 1, "total_score": 130, "best_score": 11}
    write(player_stats, ({**totals, **scores, "player_id": who} for who in skills))
    write(bot_stats, ({**totals, "level": "hard", "player_id": who} for who in skills))
    rated = (
        {"player_id": who, "name": who, "rating": it.rating, "seniority": -n, **it._asdict()}
        for n, (who, it) in enumerate(skills.items())
    )
    write(ratings, ({**pool, **row, "games": GAMES_A_PLAYER} for row in rated))
    counts = Counter(it.rating for it in skills.values())
    write(rating_counts, ({**pool, "rating": it, "players": n} for it, n in counts.items()))


def samplers(client: Client, size: int) -> dict[str, Callable[[], float]]:
    board, players = "/v1/leaderboard?game=go_fish", 2 * size // GAMES_A_PLAYER
    cursors = [client.get(f"{board}&limit=100")["next_cursor"]]
    while cursor := client.get(f"{board}&limit=100&cursor={cursors[-1]}")["next_cursor"]:
        cursors.append(cursor)
    paths: dict[str, Callable[[], str]] = {
        "a player's statistics": lambda: f"/v1/stats?player_id=u-{random.randrange(players)}",
        "a leaderboard's first page": lambda: board,
        "any page of a leaderboard": lambda: f"{board}&cursor={random.choice(cursors)}",
    }

    def sample(path: Callable[[], str]) -> float:
        return milliseconds(client.get, path())

    return {name: partial(sample, path) for name, path in paths.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urls", nargs="*", help="two empty databases, in place of SQLite files")
    likely, asked = likely_skills(), {}
    with ExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(dir=Path(__file__).parent, prefix=".run-"))
        files = [sqlite_url(Path(folder, f"{size}.sqlite3")) for size in SIZES]
        for size, url in zip(SIZES, parser.parse_args().urls or files, strict=True):
            database = wiring.database(url, patience=None)
            database.write(partial(fill, size=size, likely=likely))
            database.write(lambda connection: connection.exec_driver_sql("ANALYZE"))
            database.close()
            server = stack.enter_context(
                cardledger(CARDLEDGER_DATABASE_URL=url, CARDLEDGER_BOT_WORKERS="0")
            )
            asked[size] = partial(Client, server.url)
        named = {size: samplers(connect(), size) for size, connect in asked.items()}
        for name in named[SIZES[0]]:
            times = in_rotation({str(size): named[size][name] for size in SIZES}, times=1000)
            small, large = times.values()
            measured = f"{small:.2f} ms and {large:.2f} ms, {large / small:.2f} times"
            report(
                f"{name}, with 100,000 and 1,000,000 games",
                measured,
                met=large / small <= MOST_RATIO,
            )


if __name__ == "__main__":
    main()
