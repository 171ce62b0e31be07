"""One web process with 5,000 idle feeds: `scripts/bench feeds`."""

import random
import resource
import time
from collections.abc import Iterator
from typing import Any

from redis import Redis

from benchmarks.harness import HUMAN, Client, Server, Table, cardledger, report

FEEDS = 5000
# Longer than the time between heartbeats, so that every feed has one meanwhile.
SECONDS = 20


def pushes(server: Server) -> Iterator[float]:
    """The time from sending each move until the other seat's feed shows it."""
    client = Client(server.url)
    while True:
        table = Table(client, "go_fish", [HUMAN, HUMAN])
        feeds = [Client(server.url) for _ in table.tokens]
        views = [feed.follow(table.id, key) for feed, key in zip(feeds, table.tokens, strict=True)]
        for seat_views in views:
            next(seat_views)
        while (seat := table.turn) is not None:
            move = random.choice(table.view()["legal_moves"])
            time.sleep(0.005)
            started = time.perf_counter()
            table.play(move)
            next(view for view in views[1 - seat] if view["version"] == table.version)
            yield (time.perf_counter() - started) * 1000
        for feed in feeds:
            feed.close()


def median_and_p99(server: Server) -> tuple[float, float]:
    stop_at, times = time.monotonic() + SECONDS, []
    for taken in pushes(server):
        times.append(taken)
        if time.monotonic() > stop_at:
            break
    times.sort()
    return times[len(times) // 2], times[len(times) * 99 // 100]


def open_feeds(server: Server) -> list[Client]:
    """Two for each game, half of the games of each kind."""
    client, feeds = Client(server.url), []
    for number in range(FEEDS // 2):
        table = Table(client, ("go_fish", "hand_and_foot")[number % 2], [HUMAN, HUMAN])
        for token in table.tokens:
            feeds.append(Client(server.url))
            next(feeds[-1].follow(table.id, token))
    return feeds


def connections(server: Server) -> int:
    with Redis.from_url(server.redis_url) as redis:
        info: Any = redis.info("clients")
    return int(info["connected_clients"]) - 1


def main() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (FEEDS + 1000, hard))
    with cardledger(CARDLEDGER_BOT_WORKERS="0") as server:
        alone, before = median_and_p99(server), connections(server)
        feeds = open_feeds(server)
        crowded, megabytes = median_and_p99(server), server.web_megabytes()
        report(f"web memory with {len(feeds):,} feeds", f"{megabytes:.0f} MB", met=megabytes < 300)
        during = connections(server)
        report(
            "Redis connections", f"{during}, against {before} with none", met=during <= before + 2
        )
        for name, busy, idle in zip(("median", "99th percentile"), crowded, alone, strict=True):
            measured = f"{busy:.2f} ms against {idle:.2f} ms with none, {busy / idle:.1f} times"
            report(f"a move reaching the other seat, {name}", measured, met=busy <= 3 * idle)


if __name__ == "__main__":
    main()
