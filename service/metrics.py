"""What a web process counts. Under `serve`, prometheus-client adds up all of a machine's."""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

REGISTRY = CollectorRegistry()

SECONDS_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)

MOVES = Counter("cardledger_moves", "Players' moves accepted.", ["game"], registry=REGISTRY)
REFUSALS = Counter("cardledger_refusals", "Requests refused.", ["code"], registry=REGISTRY)
CONFLICTS = Counter(
    "cardledger_conflicts", "Commits that found the game changed.", registry=REGISTRY
)
CACHE_HITS = Counter("cardledger_cache_hits", "Games found in the cache.", registry=REGISTRY)
CACHE_MISSES = Counter("cardledger_cache_misses", "Games replayed in full.", registry=REGISTRY)
REQUEST_SECONDS = Histogram(
    "cardledger_request_seconds",
    "Time to answer a request or a socket's message, or to open a feed.",
    ["operation"],
    buckets=SECONDS_BUCKETS,
    registry=REGISTRY,
)
OPEN_FEEDS = Gauge(
    "cardledger_open_feeds",
    "Feeds, long polls and sockets that are open.",
    multiprocess_mode="livesum",
    registry=REGISTRY,
)


@cache
def moves_in(game: str) -> Counter:
    return MOVES.labels(game)
