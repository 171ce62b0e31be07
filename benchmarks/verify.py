"""How fast `cardledger verify` checks a folder of records: `python -m benchmarks.verify`.

Each run is the real command in a process of its own, so reading and parsing count. Time is CPU
time, less that of starting the command. Exits with 1 if a target is missed.
"""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import orjson

from cardledger.domain.events import SeatSetup
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.bots import bot_move
from cardledger.domain.match.setup import Setup
from cardledger.domain.shuffle import SEED_BYTES

FEW, MANY = 100, 1000
RUNS = 5
# Playing a game costs far more than checking it, and `verify` keeps nothing between files.
DISTINCT_GAMES = 20
LEAST_ENTRIES_A_SECOND = 20_000
MOST_TIME_GROWTH = 1.25
MOST_MEMORY_GROWTH = 1.10

# The child reports its own peak, because on Linux `ru_maxrss` starts from its parent's.
_VERIFY = """
import atexit, pathlib, sys
atexit.register(lambda: sys.stderr.write(pathlib.Path("/proc/self/status").read_text()))
from cardledger.cli import main
main(["verify", *sys.argv[1:]])
"""


class Cost(NamedTuple):
    seconds: float
    mebibytes: float


def play(game: str, number: int) -> Ledger:
    rng = Random(number)
    seats = [SeatSetup(kind="bot", level="normal")] * (2 + number % 3)
    ledger = Ledger(Setup.of(game, seats), rng.randbytes(SEED_BYTES), f"game-{number}")
    while ledger.match.turn:
        ledger.now += 1000
        ledger.append(bot_move(ledger.match, ledger.seed, ledger.log, "normal").decision)
    return ledger


def cost_of(argument: str) -> Cost:
    before = os.times()
    run = subprocess.run([sys.executable, "-c", _VERIFY, argument], capture_output=True, check=True)
    after = os.times()
    seconds = after.children_user + after.children_system
    seconds -= before.children_user + before.children_system
    return Cost(seconds, int(run.stderr.partition(b"VmHWM:")[2].split()[0]) / 1024)


def write_records(folder: Path, ledgers: list[Ledger], count: int) -> int:
    """Returns the number of entries in them."""
    files = [orjson.dumps(ledger.record()) for ledger in ledgers]
    folder.mkdir()
    for number in range(count):
        (folder / f"{number}.json").write_bytes(files[number % len(files)])
    return sum(len(ledgers[number % len(files)].history) for number in range(count))


def measure(game: str) -> list[tuple[float, float]]:
    """Entries a second and peak MiB, for few records and for many."""
    ledgers = [play(game, number) for number in range(DISTINCT_GAMES)]
    with TemporaryDirectory() as parent:
        folders = {count: Path(parent, str(count)) for count in (FEW, MANY)}
        entries = {count: write_records(path, ledgers, count) for count, path in folders.items()}
        # In rotation, so that the machine's drift falls on all alike.
        arguments = ["--help", *map(str, folders.values())]
        rounds = [[cost_of(argument) for argument in arguments] for _ in range(RUNS)]
    start_up, *costs = (sorted(runs)[RUNS // 2] for runs in zip(*rounds, strict=True))
    figures = []
    for (count, total), cost in zip(entries.items(), costs, strict=True):
        seconds = cost.seconds - start_up.seconds
        rate, memory = total / seconds, cost.mebibytes
        print(f"{game:<14}{count:>8,}{total:>10,}{seconds:>8.2f}{rate:>11,.0f}{memory:>10.1f}")
        figures.append((rate, memory))
    return figures


def main() -> int:
    print(f"{'game':<14}{'records':>8}{'entries':>10}{'CPU s':>8}{'entries/s':>11}{'peak MiB':>10}")
    missed = []
    for game in GAMES:
        (few_rate, few_memory), (rate, memory) = measure(game)
        if min(few_rate, rate) < LEAST_ENTRIES_A_SECOND:
            missed.append(f"{game}: fewer than {LEAST_ENTRIES_A_SECOND:,} entries a second")
        if few_rate / rate > MOST_TIME_GROWTH:
            missed.append(f"{game}: time grows faster than the number of records")
        if memory / few_memory > MOST_MEMORY_GROWTH:
            missed.append(f"{game}: memory grows with the number of records")
    print("\n".join(missed) or "Every target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
