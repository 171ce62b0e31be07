"""Stepping through a long game, and what long reads cost another table: `scripts/bench replay`."""

import multiprocessing
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle
from statistics import median

from benchmarks.harness import HUMAN, Client, Table, cardledger, in_rotation, milliseconds, report

LONG, SHORT = 2600, 40
STEPS = 400
SECONDS = 2
# The server keeps only this many games folded, so reading one more makes it fold a whole log.
CACHED_GAMES = 2


def finished_game(client: Client, entries: int) -> str:
    """The path of a random game of Hand and Foot, undos included."""
    rng = random.Random(entries)
    options = {"packs": 8, "minimums": [50] * 8, "natural_books": 5, "unnatural_books": 5}
    table = Table(client, "hand_and_foot", [HUMAN] * 6, options=options)
    while table.version < entries - 1:
        table.play(rng.choice(table.view()["legal_moves"]))
    client.post(f"/v1/games/{table.id}/abort", {})
    return f"/v1/games/{table.id}"


def orders(entries: int) -> dict[str, Iterator[int]]:
    """Forwards and backwards over the end of the game, where the history is longest."""
    seqs = range(1, entries)
    return {
        "forwards": cycle(seqs[-STEPS:]),
        "backwards": cycle(seqs[-STEPS:][::-1]),
        "jumping": cycle(random.Random(1).choices(seqs, k=STEPS)),
    }


def step(client: Client, game: str, seqs: Iterator[int]) -> float:
    return milliseconds(client.get, f"{game}?seat=0&at={next(seqs)}")


def steps(client: Client, long: str, short: str) -> None:
    report("the first jump to the end", f"{step(client, long, iter([LONG - 1])):.0f} ms")
    for name in orders(LONG):
        samplers = {
            game: partial(step, client, game, orders(entries)[name])
            for game, entries in ((long, LONG), (short, SHORT))
        }
        taken = in_rotation(samplers, STEPS)
        ratio = taken[long] / taken[short]
        measured = f"{taken[long]:.2f} ms against {taken[short]:.2f} ms, {ratio:.2f} times"
        report(f"a step {name}, {LONG:,} entries against {SHORT}", measured, met=ratio < 2)


def long_reads(url: str, game: str, others: list[str]) -> dict[str, Callable[[Client], object]]:
    def catch_up(_client: Client) -> None:
        follower = Client(url)
        next(follower.follow(game.rpartition("/")[2], ""))
        follower.close()

    return {
        "steps": partial(step, game=game, seqs=orders(LONG)["jumping"]),
        "records": lambda client: client.get(f"{game}/record"),
        "pages of 1,000 entries": lambda client: client.get(f"{game}/events?limit=1000"),
        "feeds from the start": catch_up,
        "cold folds": lambda client: [client.get(path) for path in (*others, game)],
    }


def repeat(url: str, read: Callable[[Client], object]) -> None:
    client = Client(url)
    while True:
        read(client)


def move_times(client: Client) -> str:
    times: list[float] = []
    stop_at = time.monotonic() + SECONDS
    while time.monotonic() < stop_at:
        table = Table(client, "go_fish", [HUMAN, HUMAN])
        while table.turn is not None and time.monotonic() < stop_at:
            move = random.choice(table.view()["legal_moves"])
            time.sleep(random.uniform(0, 0.004))
            times.append(milliseconds(table.play, move))
    slow = sorted(times)[len(times) * 99 // 100]
    return f"median {median(times):.1f} ms, 99th percentile {slow:.1f} ms"


def main() -> None:
    settings = {"RATE_LIMIT": "off", "BOT_WORKERS": "0", "CACHE_SIZE": str(CACHED_GAMES)}
    with cardledger(**{f"CARDLEDGER_{name}": value for name, value in settings.items()}) as server:
        client = Client(server.url)
        others = [finished_game(client, SHORT) for _ in range(CACHED_GAMES)]
        long = finished_game(client, LONG)
        steps(client, long, others[0])

        report("another table's move, alone", move_times(client))
        for name, read in long_reads(server.url, long, others).items():
            # A process of its own, or parsing its replies would hold up the timed client.
            reader = multiprocessing.get_context("fork").Process(
                target=repeat, args=(server.url, read)
            )
            reader.start()
            try:
                report(f"another table's move, beside {name}", move_times(client))
                if not reader.is_alive():
                    raise SystemExit(f"Reading {name} failed.")
            finally:
                reader.terminate()
                reader.join()


if __name__ == "__main__":
    main()
