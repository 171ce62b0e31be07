"""How late people's games are while other work fills one worker: `scripts/bench crowd`."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import takewhile
from random import Random
from statistics import median, quantiles

import click

from benchmarks.harness import HUMAN, Client, Server, Table, cardledger, report
from cardledger.domain.shapes import Json
from cardledger.domain.times import parse_time

HARD = {"kind": "bot", "level": "hard"}
TARGET_MS = 500
TURN_SECONDS = 20
SETTINGS = {
    "CARDLEDGER_BOT_WORKERS": "1",
    "CARDLEDGER_RATE_LIMIT": "off",
    "CARDLEDGER_LOG_LEVEL": "warning",
}


def entries_after(table: Table, version: int) -> list[Json]:
    page = table.client.get(f"/v1/games/{table.id}/events?after={version}&wait=30")
    entries: list[Json] = page["entries"]
    return entries


def replies(url: str, delay_ms: int) -> Iterator[int]:
    """A person plays Go Fish. Each figure is how late the bot's first move of a turn was."""
    client, rng = Client(url), Random(delay_ms)
    while True:
        table = Table(client, "go_fish", [HUMAN, HARD], bot_delay_ms=delay_ms)
        while (view := table.view())["status"] == "playing":
            time.sleep(rng.uniform(0.1, 0.3))
            table.play(rng.choice(view["legal_moves"]))
            if table.turn == 1:
                [moved, *_] = entries_after(table, table.version - 1)
                [reply, *_] = entries_after(table, table.version)
                yield parse_time(reply["at"]) - parse_time(moved["at"]) - delay_ms
            while table.turn == 1:
                path = f"/v1/games/{table.id}/events?after={table.version}&wait=30"
                view = client.get(path)["view"]
                table.turn, table.version = view["turn"], view["version"]


def timers(url: str) -> Iterator[int]:
    """Nobody moves. Each figure is how long after its deadline the timeout was played."""
    client = Client(url)
    while True:
        table = Table(client, "hand_and_foot", [HUMAN, HUMAN], turn_seconds=1)
        deadline = parse_time(table.view()["deadline"])
        yield parse_time(entries_after(table, table.version)[0]["at"]) - deadline
        client.post(f"/v1/games/{table.id}/abort", {})


def late_by(figure: str, late: list[int]) -> None:
    worst = quantiles(late, n=100, method="inclusive")[98]
    measured = f"median {median(late):.0f} ms, 99th percentile {worst:.0f} ms, of {len(late)}"
    report(f"{figure}, late by", measured, met=worst < TARGET_MS)


def watch(people: Mapping[str, list[Iterator[int]]], goes_on: Callable[[], bool]) -> None:
    """Play all the tables at once, and report each kind's lateness."""

    def sample(lateness: Iterator[int]) -> list[int]:
        return [next(lateness), *takewhile(lambda _: goes_on(), lateness)]

    with ThreadPoolExecutor(sum(map(len, people.values()))) as pool:
        sampled = {figure: pool.map(sample, tables) for figure, tables in people.items()}
    for figure, samples in sampled.items():
        late_by(figure, [ms for table in samples for ms in table])


def beside_bots(count: int, seconds: int) -> None:
    with cardledger(**SETTINGS) as server:
        client = Client(server.url)
        crowd = [Table(client, "hand_and_foot", [HARD] * 4) for _ in range(count)]
        people = {
            "a bot's reply": [replies(server.url, 0) for _ in range(2)],
            "a reply with bot_delay_ms": [replies(server.url, 300) for _ in range(3)],
            "a timer": [timers(server.url) for _ in range(5)],
        }
        stop_at = time.monotonic() + seconds
        watch(people, lambda: time.monotonic() < stop_at)
        client = Client(server.url)
        moves = [client.get(f"/v1/games/{table.id}")["version"] - 1 for table in crowd]
        report("the tables of bots", f"{sum(moves):,} moves, at least {min(moves)} at each")


def behind_timers(count: int) -> None:
    """The web process stays up, so no time is returned and every timer has to be played."""
    with cardledger(**SETTINGS | {"CARDLEDGER_BOT_WORKERS": "0"}) as server:
        client = Client(server.url)
        overdue = [
            Table(client, "hand_and_foot", [HUMAN, HUMAN], turn_seconds=TURN_SECONDS)
            for _ in range(count)
        ]
        time.sleep(TURN_SECONDS + 1)
        with worker(server), ThreadPoolExecutor(1) as pool:
            # The oldest goes first, so this marks the end of the worker's start-up.
            entries_after(overdue[0], 1)
            began = time.monotonic()

            def drain() -> float:
                for table in reversed(overdue):
                    while not entries_after(table, 1):
                        pass
                return time.monotonic() - began

            drained = pool.submit(drain)
            delayed = [replies(server.url, 1000) for _ in range(10)]
            watch({"a reply behind overdue timers": delayed}, lambda: not drained.done())
            report(f"{count:,} overdue timers", f"all played in {drained.result():.0f} s")


@contextmanager
def worker(server: Server) -> Iterator[None]:
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("CARDLEDGER_")}
    environment = inherited | SETTINGS | {"CARDLEDGER_REDIS_URL": server.redis_url}
    command = [sys.executable, "-m", "cardledger", "worker"]
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.terminate()


@click.command()
@click.option("--tables", "count", default=500, show_default=True, help="Tables of four bots.")
@click.option("--seconds", default=40, show_default=True, help="How long people play.")
@click.option("--timers", "overdue", default=2000, show_default=True, help="Overdue timers.")
def main(count: int, seconds: int, overdue: int) -> None:
    """People play beside four-seat `hard` Hand and Foot games, and then behind overdue timers."""
    if count:
        beside_bots(count, seconds)
    if overdue:
        behind_timers(overdue)


if __name__ == "__main__":
    main()
