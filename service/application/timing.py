"""When a game's next work is really due, allowing for lost time and a clock that stepped back."""

from typing import Literal, NamedTuple

from cardledger.domain.match.hosting import SHORTEST_RETURN_MS
from cardledger.domain.match.state import Match
from cardledger.domain.times import parse_time
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.lost_time import LostTime, silence
from cardledger.service.application.schedule import Work, awaited_work, is_ahead
from cardledger.service.store import keys
from cardledger.service.store.stored import StoredGame
from cardledger.service.store.uptime import Heartbeat, Role

# The heartbeat that is awaited has been asked for, and another comes each second anyway.
_HEARTBEAT_WAIT_MS = 50
_SHORTEST_HOLD_MS = 500
_LONGEST_HOLD_MS = 60_000


class Step(NamedTuple):
    kind: Literal["bot", "timeout", "abandon", "fill", "return_time", "wait"]
    # When the step was found due, or when the wait ends.
    at: int
    # Whether the wait ends just when the log says, which is what a commit marks.
    as_logged: bool = False
    owed_ms: int = 0
    # If the wait is for a web heartbeat, the earliest date that will do.
    needs_heartbeat_at: int | None = None
    # If the wait is for heartbeats that have stopped: whose, and how long ago.
    silent: tuple[Role, int] | None = None


def next_step(commands: CommandHandler, game: StoredGame) -> Step | None:
    """What a worker should do next. Only a person's time costs a look at the heartbeats."""
    store, match = commands.store, game.match
    awaited, now = awaited_work(game, commands.lifetimes), store.clock.now()
    if not awaited:
        return None
    logged = min(awaited)
    if _wait_for(logged, match)[1] == 0:
        return Step(logged.kind, now)

    lost, web = LostTime(()), Heartbeat()
    if logged.kind != "bot":
        uptime = store.uptimes.of(keys.tag_of(match.id))
        lost, now = LostTime.shown_by(uptime, outages=commands.lifetimes.return_time), uptime.now
        if commands.lifetimes.return_time:
            web = uptime.web
    # Much returned time puts a deadline behind the game's expiry, which has lost as much.
    work = min(awaited, key=lambda work: lost.after(*_wait_for(work, match)))
    start, length = _wait_for(work, match)
    ahead = is_ahead(match, now)
    if ahead:
        # A move does not start a turn's time again.
        seq = match.turn.seq if match.turn and work.kind == "timeout" else match.version
        wait = f"{work.kind}:{seq}"
        start = store.wait_starts.first_seen(match.id, wait, now, keep_ms=max(work.due_at - now, 1))
    due_at = lost.after(start, length)
    if not ahead:
        due_at = max(due_at, work.due_at)

    owed_ms = 0 if ahead else _owed(match, lost)
    if lost.silent_ms and (owed_ms or due_at <= now):
        hold_ms = min(max(lost.silent_ms // 4, _SHORTEST_HOLD_MS), _LONGEST_HOLD_MS)
        role: Role = "web" if silence(web, now) else "sweeper"
        return Step("wait", now + hold_ms, silent=(role, silence(web, now) or lost.silent_ms))
    if owed_ms:
        return Step("return_time", now, owed_ms=owed_ms)
    if due_at <= now:
        # An outage may have begun since the last heartbeat, and before the time ran out.
        if web.at is not None and web.at < due_at:
            return Step("wait", now + _HEARTBEAT_WAIT_MS, needs_heartbeat_at=due_at)
        return Step(work.kind, now)
    return Step("wait", due_at, as_logged=due_at == logged.due_at and not ahead)


def _wait_for(work: Work, match: Match) -> tuple[int, int]:
    """When the wait for this work began, and how long it is without any returned time."""
    if work.kind == "timeout" and match.turn and not match.turn_is_forfeit:
        start = parse_time(match.turn.at)
        return start, work.due_at - start - match.turn.returned_ms
    start = parse_time(match.moved_at or match.created_at)
    return start, work.due_at - start


def _owed(match: Match, lost: LostTime) -> int:
    """Time to return. The log says how much has been, so none is returned twice."""
    turn, deadline = match.turn, match.deadline
    if turn is None or deadline is None:
        return 0
    began_at = parse_time(turn.at)
    owed_ms = lost.after(began_at, deadline - began_at - turn.returned_ms) - deadline
    return owed_ms if owed_ms > SHORTEST_RETURN_MS else 0
