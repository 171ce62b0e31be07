"""What the server must do next in a game, and when."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cardledger.domain.match.state import Match
from cardledger.domain.times import parse_time
from cardledger.service.store.due import UNATTENDED, mark_write, unmark_writes
from cardledger.service.store.stored import StoredGame
from cardledger.service.store.writer import Pending

DAY_MS = 24 * 60 * 60 * 1000

# A job that has neither moved nor finished in this time is taken to be lost.
TURN_LEASE_MS = 3000
# Work that has been due for longer is a backlog, and gives way to what can still be on time.
ON_TIME_MS = 1000
# Processes' readings of Redis's clock may differ by this much, though it has not stepped.
CLOCK_SLACK_MS = 1000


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
    kind: Literal["bot", "timeout", "abandon", "fill"]


def next_work(game: StoredGame, lifetimes: Lifetimes) -> Work | None:
    return min(awaited_work(game, lifetimes), default=None)


def awaited_work(game: StoredGame, lifetimes: Lifetimes) -> list[Work]:
    """All that falls due if nobody moves, by the log's times."""
    match = game.match
    if match.status == "waiting":
        created_at, seconds = parse_time(match.created_at), game.info.fill_with_bots_after
        abandon = Work(created_at + int(lifetimes.waiting_days * DAY_MS), "abandon")
        if seconds is None or all(seat.kind != "human" for seat in match.seats):
            return [abandon]
        return [abandon, Work(created_at + seconds * 1000, "fill")]
    if match.turn is None:
        return []
    moved_at = parse_time(match.moved_at)
    if match.seats[match.turn.seat].bot_level:
        return [Work(moved_at + game.info.bot_delay_ms, "bot")]
    if match.turn_is_forfeit:
        return [Work(moved_at, "timeout")]
    abandon = Work(moved_at + int(lifetimes.idle_days * DAY_MS), "abandon")
    deadline = match.deadline
    return [abandon] if deadline is None else [abandon, Work(deadline, "timeout")]


def is_unattended(match: Match) -> bool:
    """Whether only bots are left. Nobody can take a seat back, so it stays that way."""
    return all(seat.bot_level for seat in match.seats)


def is_ahead(match: Match, now: int) -> bool:
    """Whether the clock has stepped back behind the log, whose times then stand still."""
    return parse_time(match.updated_at) > now + CLOCK_SLACK_MS


def mark_next_work(pending: Pending, lifetimes: Lifetimes, now: int) -> bool:
    """Add what is due next to a commit, and say whether a worker should be sent for at once.

    A mark may be early, since it ignores lost time. The worker that it brings puts it right.
    """
    game, writes = pending.game, pending.commit.writes
    work = next_work(game, lifetimes)
    if work is None:
        writes += unmark_writes(game.match.id)
        return False
    at_once = work.due_at <= now or is_ahead(game.match, now)
    if work.kind == "abandon" and not at_once and _is_players_move(pending):
        # A person's turn has a mark already, and this would only put it off.
        return False
    due_at = now + TURN_LEASE_MS if at_once else work.due_at
    if not is_unattended(game.match):
        pending.mark_turn(due_at)
        return at_once
    # It waits in line, unless a worker is playing it already.
    if at_once and game.recent[-1]["by"] not in ("bot", "timeout"):
        due_at = now
    writes.append(mark_write(UNATTENDED, game.match.id, due_at))
    pending.mark_turn(None)
    return False


def _is_players_move(pending: Pending) -> bool:
    entries = pending.commit.entries
    return bool(entries) and entries[-1]["by"] == "player" and entries[-1]["move"] is not None
