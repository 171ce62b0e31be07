"""The server's own turns: bots' moves, timeouts, returning time, and abandoning games."""

import logging
import time
from contextlib import suppress

from cardledger.domain.match import hosting
from cardledger.domain.match.bots import Advice, advise, bot_move, level_on_turn
from cardledger.domain.match.decision import Decision
from cardledger.domain.notation import Names
from cardledger.domain.shapes import By, Entry
from cardledger.service.application.command_handler import Change, CommandHandler
from cardledger.service.application.heartbeats import ask_for_heartbeat
from cardledger.service.application.schedule import TURN_LEASE_MS, is_unattended
from cardledger.service.application.seating import filled_with_bots
from cardledger.service.application.shared_metrics import WorkerCounts
from cardledger.service.application.timing import Step, next_step
from cardledger.service.store import keys
from cardledger.service.store.errors import (
    Conflict,
    DatabaseNeeded,
    GameNotFound,
    StorageUnavailable,
)
from cardledger.service.store.stored import StoredGame
from cardledger.service.store.uptime import Role

log = logging.getLogger("service.application.turns")

# A game gives the worker back after this long, and sooner if nobody is waiting for it.
_SLICE_SECONDS = 0.1
_UNATTENDED_SLICE_SECONDS = 0.04
_LONGEST_BACKOFF_MS = 5 * 60 * 1000
# A heartbeat that is asked for mostly comes within these, which saves a second job.
_HEARTBEAT_PAUSES = (0.002, 0.004, 0.008)
_WARN_EVERY_SECONDS = 60
_HOLD_WARNINGS: dict[Role, str] = {
    "web": "Timers are on hold, because no web process has left a heartbeat for %d s. Those of "
    "0.1.0 leave none. To run timers regardless, set CARDLEDGER_RETURN_TIME=off",
    "sweeper": "Timers are on hold, because no sweeper has left a heartbeat for %d s, or Redis's "
    "clock has stepped. CARDLEDGER_RETURN_TIME=off does not lift this hold",
}


class TurnPlayer:
    """Works out from the game itself what is due, so it is safe to run twice, or late."""

    def __init__(self, commands: CommandHandler, counts: WorkerCounts) -> None:
        self._commands = commands
        self._store = commands.store
        self._counts = counts
        self._warn_at = 0.0

    def advance(self, game_id: str) -> None:
        try:
            # Whoever got in first has marked what is due next.
            with suppress(Conflict):
                self._advance(game_id)
        except (GameNotFound, DatabaseNeeded):
            # It has been deleted, or has finished and left for the archive.
            self._store.turns.reschedule(game_id, "", None)
        except StorageUnavailable:
            raise
        except Exception:
            log.exception("A game's turn failed")
            self._counts.count("job_failures")
            delay = TURN_LEASE_MS * 2 ** min(self._store.turns.count_failure(game_id), 10)
            for due in (self._store.turns, self._store.unattended):
                due.postpone(game_id, self._store.clock.now() + min(delay, _LONGEST_BACKOFF_MS))

    def think(self, game: StoredGame, level: str, by: By = "bot") -> Decision:
        started = time.perf_counter()
        decision, failure = bot_move(game.match, game.seed, self._whole_log(game), level, by=by)
        self._note_thought(level, started, failure)
        return decision

    def advise(self, game: StoredGame, level: str, names: Names) -> Advice:
        started = time.perf_counter()
        advice = advise(game.match, game.seed, self._whole_log(game), level, names)
        self._note_thought(level, started, advice.failure)
        return advice

    def _whole_log(self, game: StoredGame) -> list[Entry]:
        """A worker has it cached. With less, a bot's move would not come out the same again."""
        return self._store.reader.entries(game, 0, game.match.version)

    def _note_thought(self, level: str, started: float, failure: Exception | None) -> None:
        self._counts.thought_for(time.perf_counter() - started)
        if failure:
            # Its message may name a card in the bot's hand.
            where = failure.__traceback__
            while where and where.tb_next:
                where = where.tb_next
            place = f"{where.tb_frame.f_code.co_qualname}:{where.tb_lineno}" if where else "?"
            log.error("The %s bot raised %s in %s", level, type(failure).__name__, place)
            self._counts.count("bot_fallbacks")

    def _advance(self, game_id: str) -> None:
        game = loaded = self._store.reader.load(game_id)
        seconds = _UNATTENDED_SLICE_SECONDS if is_unattended(game.match) else _SLICE_SECONDS
        stop_at = time.monotonic() + seconds
        while True:
            step = self._next_step(game)
            if step is None or step.kind == "wait":
                # After a commit the mark is already right, unless the log's times mislead.
                if game is loaded or (step and not step.as_logged):
                    self._reschedule(game, step.at if step else None)
                return
            if game is not loaded and time.monotonic() > stop_at:
                self._reschedule(game, step.at)
                return
            game = self._commands.commit(game, self._decide(game, step)).game
            if step.kind in ("bot", "timeout"):
                self._counts.count("bot_moves")

    def _next_step(self, game: StoredGame) -> Step | None:
        step = next_step(self._commands, game)
        if step and step.needs_heartbeat_at is not None:
            ask_for_heartbeat(self._store, keys.tag_of(game.match.id), step.needs_heartbeat_at)
            for pause in _HEARTBEAT_PAUSES:
                time.sleep(pause)
                step = next_step(self._commands, game)
                if step is None or step.needs_heartbeat_at is None:
                    break
        if step and step.silent and time.monotonic() >= self._warn_at:
            self._warn_at = time.monotonic() + _WARN_EVERY_SECONDS
            role, silent_ms = step.silent
            log.warning(_HOLD_WARNINGS[role], silent_ms // 1000)
        return step

    def _reschedule(self, game: StoredGame, due_at: int | None) -> None:
        due = self._store.unattended if is_unattended(game.match) else self._store.turns
        due.reschedule(game.match.id, game.match.head, due_at)

    def _decide(self, game: StoredGame, step: Step) -> Change:
        match = game.match
        if step.kind == "fill":
            return filled_with_bots(game)
        if match.turn is None or step.kind == "abandon":
            return Change(hosting.call_off(match, "abandoned"))
        if step.kind == "return_time":
            return Change(hosting.return_time(match, step.owed_ms, step.at), at=step.at)
        by: By = "timeout" if step.kind == "timeout" else "bot"
        decision = self.think(game, level_on_turn(match), by)
        if match.deadline is None or match.turn_is_forfeit:
            return Change(decision)
        # A timeout that is dated before its deadline would not verify.
        return Change(decision, at=max(match.deadline, self._store.clock.now()))
