"""What `verify --bots` found, for people and for programs."""

from cardledger.domain.ledger.verify import Verdict
from cardledger.domain.notation import counted, listed
from cardledger.domain.shapes import Json

_CLAIM = "that no bot used a hidden card."


def claim(verdict: Verdict) -> tuple[bool, str] | None:
    """Whether the bots are cleared, and a sentence. None where no bot is known to have played."""
    found = verdict.bots
    if found is None:
        return (False, f"{_CLAIM} Give --bots.") if _levels(verdict) else None
    total = found.checked + sum(map(len, found.unchecked.values()))
    moves = f"{counted(total, 'move')} by bots and timeouts"
    if found.unchecked:
        return False, f"{_CLAIM} Of {moves}, {found.checked:,} could be checked."
    if not (total or _levels(verdict)):
        return False, f"{_CLAIM} {_whose(verdict)}"
    how = f"{moves} came out the same from what their seats could see" if total else "None moved"
    return True, f"{_CLAIM} {how}. {_whose(verdict)}"


def scope_lines(verdict: Verdict, *, claimed: bool) -> list[str]:
    """What was left unchecked, and whose seats were bots' unless a claim has said so."""
    if verdict.bots is None:
        return []
    return [f"  {_whose(verdict)}"] * (not claimed) + [
        f"  Not checked: {counted(len(seqs), 'move')}, from entry {seqs[0]}. {why}"
        for why, seqs in verdict.bots.unchecked.items()
    ]


def as_json(verdict: Verdict) -> Json | None:
    if verdict.bots is None:
        return None
    return {
        "checked": verdict.bots.checked,
        "seats": list(_levels(verdict)),
        "not_checked": [
            {"moves": len(seqs), "seq": seqs[0], "reason": why}
            for why, seqs in verdict.bots.unchecked.items()
        ],
    }


def _whose(verdict: Verdict) -> str:
    """A server could log its bot's moves as a person's, and nothing checks those."""
    if seats := [f"seat {seat} ({level})" for seat, level in _levels(verdict).items()]:
        return f"The log has a bot in {listed(seats)}."
    return "The log has no bot's seat, and a person's own moves can't be checked."


def _levels(verdict: Verdict) -> dict[int, str]:
    seats = verdict.match.seats if verdict.match else ()
    return {number: seat.level for number, seat in enumerate(seats) if seat.level}
