"""The server's own turns: bots' moves, timeouts, and calling off abandoned games."""

import logging
import time
from contextlib import suppress
from random import Random

from domain.match import hosting
from domain.match.bots import bot_move
from domain.match.decision import Decision
from service.application.figures import Tally
from service.application.keeper import Change, Keeper
from service.application.schedule import TURN_LEASE_MS, next_work
from service.store.errors import Conflict, GameNotFound, StorageUnavailable
from service.store.stored import StoredGame

log = logging.getLogger(__name__)

# A table of bots gives the worker back after this long, so that people's games don't wait.
_SLICE_SECONDS = 0.1
_LONGEST_BACKOFF_MS = 5 * 60 * 1000


class StandIn:
    """Works out from the game itself what is due, so it is safe to run twice, or late."""

    def __init__(self, keeper: Keeper, tally: Tally) -> None:
        self._keeper = keeper
        self._store = keeper.store
        self._tally = tally
        self._rng = Random()

    def advance(self, game_id: str) -> None:
        try:
            # Whoever got in first has marked what is due next.
            with suppress(Conflict):
                self._advance(game_id)
        except GameNotFound:
            self._store.turns.reschedule(game_id, "", None)
        except StorageUnavailable:
            raise
        except Exception:
            log.exception("A game's turn failed")
            self._tally.count("job_failures")
            delay = TURN_LEASE_MS * 2 ** min(self._store.turns.count_failure(game_id), 10)
            self._store.turns.postpone(
                game_id, self._store.clock.now() + min(delay, _LONGEST_BACKOFF_MS)
            )

    def think(self, game: StoredGame, level: str, by: str = "bot") -> Decision:
        started = time.perf_counter()
        chosen = bot_move(game.match, game.seed, game.recent, level, self._rng, by)
        self._tally.thought_for(time.perf_counter() - started)
        if chosen.failure:
            # Its message may name a card in the bot's hand.
            where = chosen.failure.__traceback__
            while where and where.tb_next:
                where = where.tb_next
            place = f"{where.tb_frame.f_code.co_qualname}:{where.tb_lineno}" if where else "?"
            log.error("The %s bot raised %s in %s", level, type(chosen.failure).__name__, place)
            self._tally.count("bot_fallbacks")
        return chosen.decision

    def _advance(self, game_id: str) -> None:
        game = loaded = self._store.reader.load(game_id)
        stop_at = time.monotonic() + _SLICE_SECONDS
        while True:
            work, now = next_work(game, self._keeper.lifetimes), self._store.clock.now()
            if work is None or work.due_at > now:
                # After a commit the mark is already right.
                if game is loaded:
                    due_at = work.due_at if work else None
                    self._store.turns.reschedule(game_id, game.match.head, due_at)
                return
            if time.monotonic() > stop_at:
                self._store.turns.reschedule(game_id, game.match.head, now)
                return
            game = self._keeper.commit(game, Change(self._decide(game, work.kind))).game
            if work.kind != "abandon":
                self._tally.count("bot_moves")

    def _decide(self, game: StoredGame, kind: str) -> Decision:
        match = game.match
        if match.turn is None or kind == "abandon":
            return hosting.call_off(match, "abandoned")
        return self.think(game, match.seats[match.turn.seat].bot_level or "normal", by=kind)
