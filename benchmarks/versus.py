"""cardledger against boardgame.io, in alternating rounds: `scripts/bench versus`."""

import subprocess
import sys
from pathlib import Path
from statistics import median

import click
import orjson

from benchmarks.harness import Server, cardledger, report, running
from cardledger.domain.shapes import Json

PEER = Path(__file__).parent / "peer"
TABLES = 32


def load(side: str, server: Server, game: str, seconds: int) -> Json:
    command = ["node", str(PEER / "load.js"), side, server.url, game, str(TABLES), str(seconds)]
    figures: Json = orjson.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return figures


def spread(rounds: list[Json], figure: str, digits: int) -> str:
    values = [figures[figure] for figures in rounds]
    return f"{median(values):,.{digits}f} ({min(values):,.{digits}f} to {max(values):,.{digits}f})"


@click.command()
@click.option("--rounds", default=7, type=click.IntRange(1, 50), show_default=True)
@click.option("--seconds", default=8, type=click.IntRange(1, 60), show_default=True)
def main(rounds: int, seconds: int) -> None:
    """Print the median, and the least and most, of each side's rounds."""
    results: dict[str, list[Json]] = {}
    with (
        cardledger() as ours,
        running(["node", str(PEER / "server.js")], NODE_ENV="production") as peer,
    ):
        sides = {"socket": ours, "http": ours, "boardgame": peer}
        # The first round warms both up, and is dropped.
        for number in range(rounds + 1):
            for side in sorted(sides, reverse=number % 2 == 0):
                results.setdefault(side, []).append(load(side, sides[side], "go_fish", seconds))
        results = {side: figures[1:] for side, figures in results.items()}
        for side in ("socket", "http"):
            results[f"{side}, Hand and Foot"] = [
                load(side, ours, "hand_and_foot", seconds) for _ in range(min(rounds, 3))
            ]
    with running([sys.executable, "-m", "benchmarks.bare"]) as bare:
        results["bare Flask route"] = [
            load("bare", bare, "", seconds) for _ in range(min(rounds, 3))
        ]

    for name, figures in results.items():
        report(
            name,
            f"{spread(figures, 'rate', 0)} a second, median {spread(figures, 'median_ms', 1)} ms, "
            f"99th percentile {spread(figures, 'p99_ms', 1)} ms",
        )

    for side in sides:
        report(f"opening a table, {side}", f"{spread(results[side], 'opening_ms', 0)} ms")

    def against_peer(side: str, figure: str) -> float:
        ours, peers = (median(it[figure] for it in results[name]) for name in (side, "boardgame"))
        return float(ours / peers)

    rate, p99 = against_peer("socket", "rate"), against_peer("socket", "p99_ms")
    report("moves a second on the socket, against the peer", f"{rate:.2f} times", met=rate >= 1)
    report("its 99th percentile, against the peer", f"{p99:.2f} times", met=p99 <= 1)
    rate, p99 = against_peer("http", "rate"), against_peer("http", "p99_ms")
    report("moves a second over HTTP, against the peer", f"{rate:.2f} times", met=rate >= 0.4)
    report("its 99th percentile, against the peer", f"{p99:.2f} times")


if __name__ == "__main__":
    main()
