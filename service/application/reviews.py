"""Reviews. Workers think in short jobs, one after another, so that live games pass between them.

A job brings its game with it, because the game may be in the archive, which workers never read.
"""

import threading
import time
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import orjson

from cardledger.domain.ledger.labels import player_labels
from cardledger.domain.ledger.review import Moment, judged_moves, most_important
from cardledger.domain.match.hosting import require_seat
from cardledger.domain.refusal import Refusal
from cardledger.service.application.worker_answers import WorkerAnswers, send_answer
from cardledger.service.store.store import Store
from cardledger.service.store.stored import StoredGame

PATIENCE_SECONDS = 20
MOST_ENTRIES = 10_000
# In one web process.
_MOST_AT_ONCE = 8
_SLICE_SECONDS = 0.04
_CHANNEL = "cardledger:reviews"

# Queues a job, given the game's id, the packed game, the seq to follow, and the question's id.
AskForReview: TypeAlias = Callable[[str, str, int, str], None]


def no_review() -> Refusal:
    return Refusal("review_unavailable", "No worker is free to review the game.")


class ReviewDesk:
    """The web process's side."""

    def __init__(self, store: Store, ask_worker: AskForReview | None) -> None:
        self._store = store
        self._ask_worker = ask_worker
        self._answers = WorkerAnswers(store.notices, _CHANNEL)
        self._places = threading.Semaphore(_MOST_AT_ONCE)

    def review(self, game: StoredGame, seat: int) -> list[Moment]:
        match = game.match
        if match.status != "finished":
            raise Refusal("game_not_finished", "A review shows hands, so it waits for the end.")
        require_seat(match, seat)
        if match.version > MOST_ENTRIES:
            raise Refusal(
                "game_too_long",
                f"A review covers {MOST_ENTRIES:,} entries, and this game has {match.version:,}.",
            )
        if not (self._ask_worker and self._places.acquire(blocking=False)):
            raise no_review()
        try:
            return self._gather(partial(self._ask_worker, match.id, self._packed(game, seat)))
        finally:
            self._places.release()

    def _gather(self, ask: Callable[[int, str], None]) -> list[Moment]:
        give_up_at = time.monotonic() + PATIENCE_SECONDS
        moments: list[Moment] = []
        after = 0
        while (left := give_up_at - time.monotonic()) > 0:
            answer = self._answers.wait_for(partial(ask, after), left)
            if answer is None:
                break
            found, after = answer
            moments = most_important([*moments, *found])
            if after is None:
                return moments
        raise no_review()

    def _packed(self, game: StoredGame, seat: int) -> str:
        """Lines of JSON. Other requests get their turn between the pages."""
        names = player_labels(occupant.name for occupant in game.info.occupants)
        deflater = zlib.compressobj(1)
        parts = [deflater.compress(orjson.dumps([game.info.seed, seat, names]))]
        for page in self._store.reader.history_pages(game):
            parts.append(deflater.compress(b"\n" + orjson.dumps(page)))
        return b64encode(b"".join(parts) + deflater.flush()).decode()


def review_slice(store: Store, packed: str, after: int, question_id: str) -> None:
    """The worker's side. It answers with some moments, and the seq to follow if it is not done."""
    started = time.monotonic()
    (seed, seat, names), *pages = map(orjson.loads, zlib.decompress(b64decode(packed)).split(b"\n"))
    entries = [entry for page in pages for entry in page]
    found, stop_at, reached = [], None, None
    for seq, moment in judged_moves(entries, bytes.fromhex(seed), seat, names, after):
        found.append(moment)
        now = time.monotonic()
        # Each job folds the game so far again, which must not take most of a long game's time.
        stop_at = stop_at or now + max(_SLICE_SECONDS, now - started)
        if now >= stop_at:
            reached = seq
            break
    send_answer(store.notices, _CHANNEL, question_id, most_important(found), reached)
