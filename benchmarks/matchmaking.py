"""Quick match under load, and beside a long queue: `scripts/bench matchmaking`."""

import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count

import psutil
from sqlalchemy import Connection, insert

from benchmarks.harness import Client, Server, cardledger, in_rotation, milliseconds, report
from cardledger import wiring
from cardledger.service.application import matchmaking
from cardledger.service.history.engines import sqlite_url
from cardledger.service.history.read_models.ratings import ratings
from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store
from cardledger.service.store.tickets import Searching, Terms
from cardledger.settings import DATABASE_FILE

PATH = "/v1/matchmaking"
CLIENTS, SECONDS = 32, 8
PLAYERS = 20_000
LEAST_RATE = 500
WAITING = (1000, 10_000)
MOST_RATIO = 1.2
_DAY_MS = 24 * 60 * 60 * 1000


def rate_players(connection: Connection) -> None:
    rng = random.Random(0)
    usual = {"game": "go_fish", "mu": 25, "sigma": 8, "games": 1, "seniority": 0}
    rows = [
        usual | {"pool": pool, "player_id": f"u-{number}", "rating": round(rng.gauss(1300, 200))}
        for pool, players in [("default", PLAYERS), *((str(size), 1) for size in WAITING)]
        for number in range(players)
    ]
    connection.execute(insert(ratings), rows)


def cpu_seconds(server: Server) -> dict[str, float]:
    spent = {"web": 0.0, "Redis": 0.0}
    for process in psutil.Process(server.pid).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            role = "web" if "web" in process.cmdline() else "Redis" * ("redis" in process.name())
            if role:
                spent[role] += sum(process.cpu_times()[:2])
    return spent


def under_load(server: Server, store: Store) -> None:
    """Rated players, who all want the same game, and each of whom has a token."""
    with closing(Client(server.url)) as client:
        tokens = [
            client.post("/v1/player-tokens", {"player_id": f"u-{number}"})["token"]
            for number in range(LEAST_RATE * SECONDS // 2)
        ]
    numbers = count()

    def ask_until(stop_at: float) -> None:
        with closing(Client(server.url)) as client:
            while time.monotonic() < stop_at:
                token = tokens[next(numbers) % len(tokens)]
                client.post(PATH, {"game": "go_fish", "rated": True}, token)

    cpu_before, began = cpu_seconds(server), time.monotonic()
    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(ask_until, [began + SECONDS] * CLIENTS))
    seconds, counts = time.monotonic() - began, store.tickets.counts()
    rate = counts["matched"] / seconds
    left = f"{counts['searching']} were left searching"
    report("tickets matched a second", f"{rate:,.0f}; {left}", met=rate >= LEAST_RATE)
    for role, spent in cpu_seconds(server).items():
        each = (spent - cpu_before[role]) / counts["matched"] * 1000
        report(f"{role} CPU for a matched ticket", f"{each:.2f} ms")


def fill_queue(store: Store, size: int) -> None:
    """Ratings can't really be this far apart, but nothing else keeps so many from matching."""
    terms, now = Terms("go_fish", "family", 2, str(size), True, None), store.clock.now()

    def wait(number: int) -> None:
        rating = 10**6 * (number - size // 2) + 500_000
        ticket_id = terms.new_ticket_id(store.tags)
        store.tickets.enter(
            Searching(ticket_id, terms, f"w-{number}", None, rating, now, _DAY_MS, None), None
        )
        # Or the workers would be looking at all of them throughout.
        store.tickets.due.postpone(ticket_id, now + _DAY_MS)

    with ThreadPoolExecutor(CLIENTS) as threads:
        list(threads.map(wait, range(size)))


def beside_long_queues(server: Server, store: Store) -> None:
    for size in WAITING:
        fill_queue(store, size)
    client = Client(server.url)

    def new_ticket(size: int) -> float:
        wish = {"game": "go_fish", "rated": True, "pool": str(size), "player_id": "u-0"}
        took = milliseconds(client.post, PATH, wish)
        matchmaking.erase_tickets(store, "u-0")
        return took

    few, many = in_rotation({str(it): partial(new_ticket, it) for it in WAITING}, 500).values()
    report(
        "a new ticket, with 1,000 and 10,000 in its queue",
        f"{few:.2f} ms and {many:.2f} ms, {many / few:.2f} times",
        met=many / few <= MOST_RATIO,
    )


def main() -> None:
    with cardledger() as server:
        database = wiring.database(sqlite_url(server.folder / DATABASE_FILE), patience=None)
        database.write(rate_players)
        database.close()
        store = Store(Backend.at(server.redis_url))
        under_load(server, store)
        beside_long_queues(server, store)
        if "goes by arrival" in (server.folder / "output.log").read_text():
            print("The database was too slow, so some tickets went without a rating.")


if __name__ == "__main__":
    main()
