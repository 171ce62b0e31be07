"""What `verify --bots` found, for people and for programs."""

from cardledger.domain.ledger.verify import Verdict
from cardledger.domain.notation import counted
from cardledger.domain.shapes import Json

_CLAIM = "that no bot used a hidden card."


def claim(verdict: Verdict) -> tuple[bool, str] | None:
    """Whether the bots are cleared, and a sentence. None where no bot is known to have played."""
    found, seats = verdict.bots, verdict.match.seats if verdict.match else ()
    if found is None:
        has_bots = any(seat.kind == "bot" for seat in seats)
        return (False, f"{_CLAIM} Give --bots.") if has_bots else None
    total = found.checked + sum(map(len, found.unchecked.values()))
    moves = f"{counted(total, 'move')} by bots and timeouts"
    if found.unchecked:
        return False, f"{_CLAIM} Of {moves}, {found.checked:,} could be checked."
    if not total:
        return True, f"{_CLAIM} No bot or timeout moved."
    return True, f"{_CLAIM} {moves} came out the same from what their seats could see."


def unchecked_lines(verdict: Verdict) -> list[str]:
    return [
        f"  Not checked: {counted(len(seqs), 'move')}, from entry {seqs[0]}. {why}"
        for why, seqs in (verdict.bots.unchecked if verdict.bots else {}).items()
    ]


def as_json(verdict: Verdict) -> Json | None:
    if verdict.bots is None:
        return None
    return {
        "checked": verdict.bots.checked,
        "not_checked": [
            {"moves": len(seqs), "seq": seqs[0], "reason": why}
            for why, seqs in verdict.bots.unchecked.items()
        ],
    }
