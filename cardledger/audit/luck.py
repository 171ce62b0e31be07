"""Adding up one player's luck over records, and printing the report."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from cardledger.audit import report
from cardledger.audit.batch import Outcome
from cardledger.audit.files import Found
from cardledger.domain.ledger.luck import Sums, luck_in
from cardledger.domain.shapes import Json

EXIT_CODES = dict.fromkeys(("counted", "left out", "repeated", "another player's"), 0)
EXIT_CODES |= {str(status): code for status, code in report.EXIT_CODES.items()}

_ROW = "{:<{width}}{:>9}{:>11}{:>12}{:>13}{:>11}{:>12}{}"


@dataclass
class LuckTotals:
    # The player's seat, given a record and its number of seats.
    seat_in: Callable[[Json, int], int | None]
    only_game: str | None = None
    by_game: defaultdict[str, defaultdict[str, Sums]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(Sums))
    )
    _heads: set[str] = field(default_factory=set)

    @property
    def has_met_player(self) -> bool:
        return bool(self._heads)

    def add(self, found: Found) -> Outcome:
        record, verdict = found.verified()
        if not verdict.holds or (match := verdict.match) is None:
            return Outcome(verdict.status, report.headline(found.path, verdict, found.line))
        if (seat := self.seat_in(record, len(match.seats))) is None:
            return Outcome("another player's")
        # A game that was counted twice would make any luck look less likely than it is.
        if match.head in self._heads:
            return Outcome("repeated")
        self._heads.add(match.head)
        seats = luck_in(record["entries"]) if self.only_game in (None, match.game.name) else []
        if not seats:
            return Outcome("left out")
        totals = self.by_game[match.game.name]
        for measure, sums in seats[seat].items():
            totals[measure] = totals[measure].plus(sums)
        return Outcome("counted")


def seat_with(name: str, value: str, record: Json, seats: int) -> int | None:
    """The one seat that has this value in the record's list of that name, which nothing checks."""
    listed = record.get(name)
    values = listed[:seats] if isinstance(listed, list) else []
    return values.index(value) if values.count(value) == 1 else None


def report_lines(luck: Json) -> list[str]:
    if not (measures := luck["measures"]):
        return [luck["summary"]]
    names = [f"{it['game']} {it['name']}" for it in measures]
    width, counts = max(map(len, names)), ("got", "expected", "percentile")
    lines = [_ROW.format("", *counts, "rivals got", *counts[1:], "", width=width)]
    for name, it in zip(names, measures, strict=True):
        mark = "  unusual" if it["unusual"] else ""
        lines.append(_ROW.format(name, *_cells(it), *_cells(it["rivals"]), mark, width=width))
    return [*lines, "", luck["summary"]]


def _cells(count: Json) -> tuple[str, str, str]:
    return f"{count['got']:,}", f"{count['expected']:,.1f}", f"{count['percentile']:.1f}"
