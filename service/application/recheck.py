"""Looking over live games' marks, after an outage, a clock step or a change of lifetimes."""

import threading
import time
from collections.abc import Iterator
from itertools import chain

from cardledger.domain.shapes import Summary
from cardledger.domain.times import parse_time
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.lost_time import LostTime
from cardledger.service.application.schedule import CLOCK_SLACK_MS, DAY_MS, ON_TIME_MS
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.stored import GameInfo

# A commit that was under way may set a mark again behind the first pass.
_AGAIN_SECONDS = 5
# Processes that still had the old lifetimes may have set marks since.
_ROUTINE_SECONDS = 60 * 60
_RETRY_SECONDS = 1
# Time that was lost earlier has been returned by now, or will be at the deadline.
_RECENT_MS = 10 * 60 * 1000


class MarkRecheck:
    """Goes by summaries, so it replays no game. It only brings marks forward, which is always
    safe: a job that comes early works out what is due, and puts the mark right.
    """

    def __init__(self, commands: CommandHandler) -> None:
        self._commands = commands
        self._store = commands.store
        # For each tag, when its next passes begin.
        self._plans: dict[str, list[float]] = {}
        # The pass that is under way, and its tag.
        self._pass: tuple[str, Iterator[list[str]]] | None = None
        self._lock = threading.Lock()

    def request(self, tag: str, in_seconds: float = 0) -> None:
        start = time.monotonic() + in_seconds
        with self._lock:
            self._plans[tag] = [start, start + _AGAIN_SECONDS]

    def step(self) -> bool:
        """Recheck one page of marks, and say whether one was waiting."""
        self._pass = self._pass or self._next_pass()
        if self._pass is None:
            return False
        tag, pages = self._pass
        try:
            if game_ids := next(pages, None):
                self._recheck(tag, game_ids)
            else:
                self._pass = None
        except StorageUnavailable:
            self._pass = None
            self.request(tag, _RETRY_SECONDS)
            raise
        return True

    def _next_pass(self) -> tuple[str, Iterator[list[str]]] | None:
        now, store = time.monotonic(), self._store
        with self._lock:
            for tag, plan in self._plans.items():
                if plan[0] <= now:
                    self._plans[tag] = plan[1:] or [now + _ROUTINE_SECONDS]
                    return tag, chain(store.turns.pages(tag), store.unattended.pages(tag))
        return None

    def _recheck(self, tag: str, game_ids: list[str]) -> None:
        store = self._store
        uptime = store.uptimes.of(tag)
        lost = LostTime.shown_by(uptime, outages=self._commands.lifetimes.return_time)
        # No earlier, or it would count as lateness. No later, or it would pass people's turns.
        soonest = uptime.now - ON_TIME_MS - 1
        marks = {
            summary["id"]: max(soonest, self._earliest_work(summary, info, lost, uptime.now))
            for summary, info in store.listings.describe(game_ids)
        }
        for due in (store.turns, store.unattended):
            due.bring_forward(tag, marks)

    def _earliest_work(self, summary: Summary, info: GameInfo, lost: LostTime, now: int) -> int:
        """Or 0, if a worker should look at once."""
        lifetimes, turn = self._commands.lifetimes, summary["turn"]
        created_at, updated_at = map(parse_time, (summary["created_at"], summary["updated_at"]))
        if updated_at > now + CLOCK_SLACK_MS:
            return 0
        if turn is None:
            waiting_ms = int(lifetimes.waiting_days * DAY_MS)
            if info.fill_with_bots_after is not None:
                waiting_ms = min(waiting_ms, info.fill_with_bots_after * 1000)
            return lost.after(created_at, waiting_ms)
        seat = summary["seats"][turn]
        if seat["kind"] == "bot" or seat.get("resigned"):
            return updated_at + info.bot_delay_ms
        # A summary does not say when the last move was, but it was no earlier than this.
        abandon_at = lost.after(created_at, int(lifetimes.idle_days * DAY_MS))
        if summary["deadline"] is None:
            return abandon_at
        gap = lost.newest
        may_be_owed_time = gap is not None and gap.end > max(created_at, now - _RECENT_MS)
        return 0 if may_be_owed_time else min(abandon_at, parse_time(summary["deadline"]))
