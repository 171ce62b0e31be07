"""The RQ queues. They hold nothing that the sweeper can't put back."""

import logging
import threading
import time
from queue import Full, Queue

import rq
from rq.serializers import JSONSerializer

from cardledger.service.application import reviews
from cardledger.service.application.hints import PATIENCE_SECONDS, no_hint
from cardledger.service.store.backend import FAILURES
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.topology import client_for

log = logging.getLogger("workers.queues")

# People are waiting for what is in these.
HINTS, TURNS, SWEPT = "cardledger-hints", "cardledger-turns", "cardledger-swept"
# A worker takes from its queues in rotation, so the sweeper keeps this one all but empty.
BACKGROUND = "cardledger-background"
REVIEWS = "cardledger-reviews"
BOT_QUEUES = (HINTS, TURNS, SWEPT, BACKGROUND, REVIEWS)
WEBHOOKS = "cardledger-webhooks"

_JOB_SECONDS = 30
_FAILURE_KEPT_SECONDS = 60
_DISPATCH_BACKLOG = 1000
_MOST_HINTS = 1000
_MOST_REVIEWS = 32
# A review's next job is held back while people wait for a worker, but for no longer than this.
_REVIEW_HELD_SECONDS = 0.25
_REVIEW_LOOKS_EVERY = 0.025


class Queues:
    def __init__(self, url: str) -> None:
        self._redis = client_for(url)
        self._queues = {
            name: rq.Queue(name, connection=self._redis, serializer=JSONSerializer)
            for name in (*BOT_QUEUES, WEBHOOKS)
        }

    def enqueue(self, queue: str, job: str, *arguments: str | int, ttl: int | None = None) -> None:
        """`job` names a function of `jobs.py`. It is dropped if it waits `ttl` seconds."""
        try:
            with self._redis.pipeline() as pipeline:
                self._queues[queue].enqueue_call(
                    f"cardledger.workers.jobs.{job}",
                    arguments,
                    timeout=_JOB_SECONDS,
                    ttl=ttl,
                    result_ttl=0,
                    failure_ttl=_FAILURE_KEPT_SECONDS,
                    description=job,
                    pipeline=pipeline,
                )
                pipeline.execute()
        except FAILURES as error:
            raise StorageUnavailable(str(error)) from error

    def length(self, queue: str) -> int:
        try:
            return self._queues[queue].count
        except FAILURES as error:
            raise StorageUnavailable(str(error)) from error

    def ask_for_hint(self, game_id: str, question_id: str) -> None:
        if self.length(HINTS) >= _MOST_HINTS:
            raise no_hint()
        self.enqueue(HINTS, "give_hint", game_id, question_id, ttl=PATIENCE_SECONDS)

    def ask_for_review(self, game_id: str, packed_game: str, after: int, question_id: str) -> None:
        held_until = time.monotonic() + _REVIEW_HELD_SECONDS
        while any(map(self.length, (TURNS, SWEPT, HINTS))) and time.monotonic() < held_until:
            time.sleep(_REVIEW_LOOKS_EVERY)
        if self.length(REVIEWS) >= _MOST_REVIEWS:
            raise reviews.no_review()
        arguments = game_id, packed_game, after, question_id
        self.enqueue(REVIEWS, "review_game", *arguments, ttl=reviews.PATIENCE_SECONDS)


class Dispatcher:
    """Enqueues turns in the background, so that a slow queue never holds up a move."""

    def __init__(self, queues: Queues) -> None:
        self._queues = queues
        self._games: Queue[str] = Queue(_DISPATCH_BACKLOG)
        threading.Thread(target=self._run, name="dispatcher", daemon=True).start()

    def __call__(self, game_id: str) -> None:
        try:
            self._games.put_nowait(game_id)
        except Full:
            log.warning("The queue is falling behind, so a turn is left to the sweeper")

    def _run(self) -> None:
        while True:
            game_id = self._games.get()
            try:
                self._queues.enqueue(TURNS, "play_turn", game_id)
            except StorageUnavailable as error:
                fields = {"game_id": game_id}
                log.warning("A turn is left to the sweeper: %s", error, extra={"fields": fields})
