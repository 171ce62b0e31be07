"""Ratings for quick match, which goes on without them."""

import logging
import time
from functools import partial

from cardledger.service.history.database import Database
from cardledger.service.history.read_models.queries import rating_of
from cardledger.service.store.errors import DatabaseUnavailable
from cardledger.service.store.tickets import Terms

log = logging.getLogger("service.application.rating_lookup")

_PATIENCE_SECONDS = 0.5
# After a failure the database is left alone, or each ticket would wait for it in vain.
_REST_SECONDS = 5.0


class RatingLookup:
    def __init__(self, database: Database | None) -> None:
        self._database = database
        self._rests_until = 0.0

    def rating(self, player_id: str, terms: Terms) -> int | None:
        """None if the player has no rating in the pool, or it can't be had quickly."""
        if self._database is None or time.monotonic() < self._rests_until:
            return None
        query = partial(rating_of, player_id=player_id, game=terms.game, pool=terms.pool)
        try:
            return self._database.read(query, patience=_PATIENCE_SECONDS)
        except DatabaseUnavailable as error:
            if time.monotonic() >= self._rests_until:
                log.warning("Quick match goes by arrival until the database answers: %s", error)
            self._rests_until = time.monotonic() + _REST_SECONDS
            return None
