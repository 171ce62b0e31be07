"""What the server must do next in a game, and when."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from domain.times import parse_time
from service.store.stored import StoredGame
from service.store.writer import Pending

DAY_MS = 24 * 60 * 60 * 1000

# A job that has neither moved nor finished in this time is taken to be lost.
TURN_LEASE_MS = 3000


@dataclass(frozen=True)
class Lifetimes:
    waiting_days: float = 7
    idle_days: float = 90
    # Finished games are kept for ever unless this is set.
    retention_days: float | None = None
    # Whether time in which no web process ran is given back.
    return_time: bool = True


class Work(NamedTuple):
    due_at: int
    kind: Literal["bot", "timeout", "abandon"]


def next_work(game: StoredGame, lifetimes: Lifetimes) -> Work | None:
    match = game.match
    if match.status == "waiting":
        return Work(parse_time(match.created_at) + int(lifetimes.waiting_days * DAY_MS), "abandon")
    if match.turn is None:
        return None
    moved_at = parse_time(match.moved_at)
    if match.seats[match.turn.seat].bot_level:
        return Work(moved_at + game.info.bot_delay_ms, "bot")
    if match.turn_is_forfeit:
        return Work(moved_at, "timeout")
    abandon = Work(moved_at + int(lifetimes.idle_days * DAY_MS), "abandon")
    deadline = match.deadline
    return abandon if deadline is None else min(abandon, Work(deadline, "timeout"))


def mark_next_work(pending: Pending, lifetimes: Lifetimes, now: int) -> bool:
    """Add what is due next to a commit, and say whether a worker should be sent for at once."""
    work = next_work(pending.game, lifetimes)
    at_once = work is not None and work.due_at <= now
    pending.mark_turn(now + TURN_LEASE_MS if at_once else work.due_at if work else None)
    return at_once
