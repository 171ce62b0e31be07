"""How long a review takes, and what reviews cost a live game: `scripts/bench review`."""

import multiprocessing
import random
import time
from statistics import median

import psutil

from benchmarks.harness import HUMAN, Client, Server, Table, cardledger, milliseconds, report

GAMES = 2
MOST_SECONDS = 2
SECONDS = 4
REVIEWERS = 4


def finished_game(client: Client, number: int) -> Table:
    """Four rounds of Hand and Foot, by two people who meld card by card and often ask for hints."""
    rng, table = random.Random(number), Table(client, "hand_and_foot", [HUMAN, HUMAN])
    while table.turn is not None:
        moves = [move for move in table.view()["legal_moves"] if move["type"] != "undo"]
        if moves and rng.random() < 0.7:
            table.play(rng.choice([move for move in moves if move["type"] == "meld"] or moves))
        else:
            table.play(client.get(f"/v1/games/{table.id}/hint", table.tokens[table.turn])["move"])
    return table


def cpu_seconds(server: Server) -> float:
    """Of all its processes, Redis included."""
    times = (it.cpu_times() for it in psutil.Process(server.pid).children(recursive=True))
    return sum(it.user + it.system for it in times)


def keep_reviewing(url: str, path: str) -> None:
    client = Client(url)
    while True:
        client.get(path)


def bot_reply_times(client: Client) -> str:
    times: list[float] = []
    stop_at = time.monotonic() + SECONDS
    while time.monotonic() < stop_at:
        table = Table(client, "go_fish", [HUMAN, {"kind": "bot", "level": "normal"}])
        while table.turn is not None and time.monotonic() < stop_at:
            if table.turn == 0:
                time.sleep(random.uniform(0, 0.05))
                table.play(random.choice(table.view()["legal_moves"]))
                started = time.perf_counter()
                continue
            path = f"/v1/games/{table.id}/events?after={table.version}&wait=30"
            view = client.get(path)["view"]
            table.turn, table.version = view["turn"], view["version"]
            if table.turn == 0:
                times.append((time.perf_counter() - started) * 1000)
    return f"median {median(times):.0f} ms, slowest {max(times):.0f} ms"


def main() -> None:
    with cardledger(CARDLEDGER_RATE_LIMIT="off") as server:
        client = Client(server.url)
        tables = [finished_game(client, number) for number in range(GAMES)]
        paths = [f"/v1/games/{table.id}/review?seat={seat}" for table in tables for seat in (0, 1)]
        cpu_before = cpu_seconds(server)
        times = [milliseconds(client.get, path) / 1000 for path in paths]
        report(
            f"a review of four rounds, of {median(it.version for it in tables):,.0f} entries",
            f"median {median(times):.2f} s, slowest {max(times):.2f} s",
            met=max(times) < MOST_SECONDS,
        )
        cpu = (cpu_seconds(server) - cpu_before) / len(paths)
        report("the server's CPU time for one", f"{cpu:.2f} s")
        report("a bot's turn, alone", bot_reply_times(client))
        fork = multiprocessing.get_context("fork")
        reviewers = [
            fork.Process(target=keep_reviewing, args=(server.url, path))
            for path in paths[:REVIEWERS]
        ]
        try:
            for reviewer in reviewers:
                reviewer.start()
            report(f"a bot's turn, beside {REVIEWERS} reviews", bot_reply_times(client))
            if not all(reviewer.is_alive() for reviewer in reviewers):
                raise SystemExit("A review failed.")
        finally:
            for reviewer in reviewers:
                reviewer.terminate()
                reviewer.join()


if __name__ == "__main__":
    main()
