"""A verdict for people and for programs, and what it does and does not prove."""

from collections import Counter
from typing import NamedTuple

from cardledger.audit import bot_report
from cardledger.audit.files import STDIN
from cardledger.domain.ledger.faults import clipped, quoted
from cardledger.domain.ledger.verify import Status, Verdict
from cardledger.domain.match.state import Match
from cardledger.domain.notation import counted, listed
from cardledger.domain.shapes import Json

EXIT_CODES: dict[Status, int] = {"holds": 0, "false": 1, "incomplete": 1, "unreadable": 2}

RECORDS_ALONE = (
    "A record that holds is a consistent, legal game, but anyone could have written it. To prove "
    "more, give --keys, or verify it alone with --receipt, or --commitment and --head."
)
SEALS_CHECKED = (
    "The server vouches for each sealed record, but anyone could have written an unsealed one. "
    "To prove more, verify a record alone with --receipt."
)


class Claim(NamedTuple):
    name: str
    proved: bool
    text: str


def name_of(path: str, line: int | None = None) -> str:
    name = "standard input" if path == STDIN else path
    return f"{name}, line {line}" if line else name


def headline(path: str, verdict: Verdict, line: int | None = None) -> str:
    name = name_of(path, line)
    if verdict.holds and (match := verdict.match) and match.result:
        entries = counted(match.version, "entry", "entries")
        facts = f"{match.game.title} {clipped(match.id)}, {entries}, {match.result['reason']}"
        facts += ", stacked deck" if _is_stacked(match) else ""
        return f"{name}: holds. {facts}{', sealed' if verdict.sealed_by else ''}."
    place = f" at entry {verdict.seq}" if verdict.seq else ""
    return f"{name}: {verdict.status.upper()}{place}. {verdict.reason}"


def claim_lines(verdict: Verdict) -> list[str]:
    ordered = sorted(claims(verdict), key=lambda claim: not claim.proved)
    return [f"  {'Proved' if claim.proved else 'Not proved'}: {claim.text}" for claim in ordered]


def tally(statuses: Counter[Status], noun: str = "file") -> str:
    counts = (f"{status} {statuses[status]:,}" for status in EXIT_CODES if statuses[status])
    return f"{counted(statuses.total(), noun)}{': ' if statuses else ''}{', '.join(counts)}."


def as_json(path: str, verdict: Verdict, line: int | None = None) -> Json:
    match, made = verdict.match, claims(verdict)
    return {
        "file": path,
        **({"line": line} if line else {}),
        "status": verdict.status,
        "seq": verdict.seq,
        "reason": verdict.reason,
        "id": match and match.id,
        "game": match and match.game.name,
        "entries": verdict.good_entries,
        "result": match.result if match and verdict.holds else None,
        "stacked": match and _is_stacked(match),
        "entropy": match and [seat.entropy for seat in match.seats],
        "head_seq": verdict.head_seq,
        "bots": bot_report.as_json(verdict),
        "sealed_by": verdict.sealed_by,
        "two_histories": verdict.two_histories,
        "proved": {claim.name: claim.text for claim in made if claim.proved},
        "not_proved": {claim.name: claim.text for claim in made if not claim.proved},
    }


def claims(verdict: Verdict) -> list[Claim]:
    """What a record that holds shows, and what it leaves open."""
    match = verdict.match
    if not verdict.holds or match is None:
        return []
    made = [
        Claim("legal", True, "that this is a consistent, legal game."),
        _seal_claim(verdict),
        _seed_claim(verdict),
        *_history_claims(verdict),
        _entropy_claim(match, verdict),
    ]
    if about_bots := bot_report.claim(verdict):
        made.append(Claim("bots", *about_bots))
    if _is_stacked(match):
        text = "that the deal was random. The game's creator stacked the deck."
        made.append(Claim("random_deal", False, text))
    return made


def _seal_claim(verdict: Verdict) -> Claim:
    if verdict.sealed_by:
        text = f"that the server vouches for every entry: its key {verdict.sealed_by} sealed them."
        return Claim("sealed", True, text)
    advice = "Give --keys to check its seal." if verdict.has_seal else "It has no seal."
    return Claim("sealed", False, f"that a server wrote it, since anyone could have. {advice}")


def _seed_claim(verdict: Verdict) -> Claim:
    if verdict.commitment_matched:
        text = "that the seed was fixed when you got its commitment, so no deck changed since."
    else:
        text = "that the seed was fixed before play. Give --receipt or --commitment from then."
    return Claim("seed_fixed", verdict.commitment_matched, text)


def _history_claims(verdict: Verdict) -> list[Claim]:
    seq = verdict.head_seq
    if seq is None:
        text = "that this is the game that you saw. Give --receipt or --head, as kept from play."
        return [Claim("history", False, text)]
    made = [Claim("history", True, f"that the history up to entry {seq} is the one played.")]
    if seq < verdict.good_entries:
        text = f"that what follows entry {seq} was played. Give a later receipt or head."
        made.append(Claim("later_history", False, text))
    return made


def _entropy_claim(match: Match, verdict: Verdict) -> Claim:
    """Only a player knows whose the entropy is and when it was sent, so it stays open."""
    text = "that the deal was fair, in that the server alone could not choose the decks."
    sent = [
        f"seat {number}'s {quoted(seat.entropy)}"
        for number, seat in enumerate(match.seats)
        if seat.entropy
    ]
    if not sent:
        return Claim("entropy", False, f"{text} That takes a player's entropy, and none was sent.")
    seen = "this commitment" if verdict.commitment_matched else "a commitment that matches"
    text += f" That follows if you sent, after seeing {seen}, {listed(sent, 'or')}."
    if len(sent) > 1 or any(seat.times_left for seat in match.seats):
        text += " But whoever joined or left after you could have picked the decks with the server."
    if _is_stacked(match):
        text += " Entropy does not move stacked cards."
    return Claim("entropy", False, text)


def _is_stacked(match: Match) -> bool:
    return any(match.setup.stacked_decks)
