"""Ratings for quick match, which goes on without them."""

import logging
import threading
import time
from dataclasses import dataclass, field
from functools import partial

from cardledger.service.history.database import Database
from cardledger.service.history.read_models.queries import ratings_of
from cardledger.service.store.errors import DatabaseUnavailable
from cardledger.service.store.tickets import Terms

log = logging.getLogger("service.application.rating_lookup")

_PATIENCE_SECONDS = 0.5
# After a failure the database is left alone, or each ticket would wait for it in vain.
_REST_SECONDS = 5.0


@dataclass
class _Batch:
    player_ids: set[str] = field(default_factory=set)
    # By player, game and pool, once the query has run.
    ratings: dict[tuple[str, str, str], int] | None = None


class RatingLookup:
    """One query at a time, for all who asked during the last. A rush then costs few of them."""

    def __init__(self, database: Database | None) -> None:
        self._database = database
        self._next = _Batch()
        self._joining = threading.Lock()
        self._querying = threading.Lock()
        self._rests_until = 0.0

    def rating(self, player_id: str, terms: Terms) -> int | None:
        """None if the player has no rating in the pool, or it can't be had quickly."""
        with self._joining:
            batch = self._next
            batch.player_ids.add(player_id)
        with self._querying:
            if batch.ratings is None:
                with self._joining:
                    if batch is self._next:
                        self._next = _Batch()
                batch.ratings = self._query(list(batch.player_ids))
        return batch.ratings.get((player_id, terms.game, terms.pool))

    def _query(self, player_ids: list[str]) -> dict[tuple[str, str, str], int]:
        if self._database is None or time.monotonic() < self._rests_until:
            return {}
        try:
            return self._database.read(
                partial(ratings_of, player_ids=player_ids), _PATIENCE_SECONDS
            )
        except DatabaseUnavailable as error:
            log.warning("Quick match goes by arrival until the database answers: %s", error)
            self._rests_until = time.monotonic() + _REST_SECONDS
            return {}
