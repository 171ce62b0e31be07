"""Time that counts against nobody: outages, and what Redis's clock has jumped over."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.schedule import DAY_MS
from cardledger.service.store.uptime import Heartbeat, Span, Uptime

# Two heartbeats have been missed.
_SILENT_AFTER_MS = 2000


class LostTime:
    def __init__(self, gaps: Iterable[Span], silent_ms: int = 0) -> None:
        # An outage and a jump may cover the same time, so each use allows for overlaps.
        self._gaps = sorted(gaps)
        # Above 0 while a gap may be open, so that it is not yet known how much is lost.
        self.silent_ms = silent_ms

    @classmethod
    def shown_by(cls, uptime: Uptime, *, outages: bool) -> Self:
        beats = (uptime.sweeper, uptime.web) if outages else (uptime.sweeper,)
        now = uptime.now
        gaps = [Span(a, min(b, now)) for beat in beats for a, b in beat.gaps if a < now]
        return cls(gaps, max(silence(beat, now) for beat in beats))

    @property
    def newest(self) -> Span | None:
        return max(self._gaps, key=lambda gap: gap.end, default=None)

    def after(self, start: int, ms: int) -> int:
        """When `ms` will have passed since `start`, not counting lost time."""
        for gap in self._gaps:
            if gap.start >= start + ms:
                break
            if gap.end > start:
                ms -= max(0, gap.start - start)
                start = gap.end
        return start + ms

    def before(self, end: int, ms: int) -> int:
        """When it was `ms` before `end`, not counting lost time."""
        return -LostTime(Span(-gap.end, -gap.start) for gap in self._gaps).after(-end, ms)


def silence(beat: Heartbeat, now: int) -> int:
    """No heartbeat at all is no silence, since the processes of 0.1.0 leave none."""
    age = 0 if beat.at is None else abs(now - beat.at)
    return age if age > _SILENT_AFTER_MS else 0


def allowing_for_jumps(commands: CommandHandler) -> CommandHandler:
    """For retention: a handler that keeps finished games longer by what the clock has jumped."""
    days = commands.lifetimes.retention_days
    if days is None:
        return commands
    kept_ms = wanted_ms = int(days * DAY_MS)
    for uptime in commands.store.uptimes.everywhere():
        lost = LostTime.shown_by(uptime, outages=False)
        kept_ms = max(kept_ms, uptime.now - lost.before(uptime.now, wanted_ms) + lost.silent_ms)
    if kept_ms == wanted_ms:
        return commands
    return replace(commands, lifetimes=replace(commands.lifetimes, retention_days=kept_ms / DAY_MS))
