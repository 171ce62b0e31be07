"""Checking a record: its commitment, its chain, and every decision in it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, TypeAlias

import orjson

from cardledger.domain.declarations import shape_of
from cardledger.domain.ledger.bot_check import BotCheck, OtherMove, check_bots
from cardledger.domain.ledger.chain import canonical, hashed_part, link
from cardledger.domain.ledger.faults import Forgery, Unreadable, clipped, difference, quoted
from cardledger.domain.ledger.record import require_record
from cardledger.domain.ledger.redecide import first_event, redecide, redecide_creation
from cardledger.domain.match.decision import Decision
from cardledger.domain.match.evolve import apply, fold
from cardledger.domain.match.state import Match
from cardledger.domain.opponents import BOT_VERSION
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Entry
from cardledger.domain.shuffle import commitment_to

Status: TypeAlias = Literal["holds", "false", "incomplete", "unreadable"]

_FIELDS_OF_A_BOT = frozenset(shape_of(Entry).fields)
_FIELDS = _FIELDS_OF_A_BOT - {"bot"}
# Times have one spelling, so they can be compared as text.
_TIME = re.compile(r"(19[7-9]\d|2\d{3})-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d\.\d{3}Z", re.ASCII)
_LONGEST_REFUSAL = 400


@dataclass(frozen=True)
class Verdict:
    status: Status
    # Why the record does not hold. It may quote the record, so escape it for display.
    reason: str | None = None
    # The first entry that is bad or missing, where one is to blame.
    seq: int | None = None
    # The game after the last entry that was found good.
    match: Match | None = field(default=None, repr=False)
    # What a player kept and the record bears out: the commitment, and the entry with that head.
    commitment_matched: bool = False
    head_seq: int | None = None
    # What came of working out the bots' moves again, if that was asked for and none differed.
    bots: BotCheck | None = None
    # `verify` leaves these to whoever has the server's keys. `sealed_by` is a key's id.
    has_seal: bool = False
    sealed_by: str | None = None
    two_histories: bool = False

    @property
    def holds(self) -> bool:
        return self.status == "holds"

    @property
    def good_entries(self) -> int:
        return self.match.version if self.match else 0


def verify(
    record: object, *, head: str | None = None, commitment: str | None = None, bots: bool = False
) -> Verdict:
    """Judge any JSON value as a record. It raises nothing, and leaves `record` as it was.

    `head` and `commitment` are what a player kept. Whole numbers must have been read as `int`.
    With `bots`, each move by a bot or a timeout is also worked out again.
    """
    verdict = check_entries(record)
    if not verdict.holds or verdict.match is None:
        return verdict
    whole = require_record(record)
    entries, seed = whole["entries"], bytes.fromhex(whole["seed"])
    verdict = _weigh_kept(verdict.match, entries, head, commitment)
    return _weigh_bots(verdict, entries, seed) if bots and verdict.holds else verdict


def check_entries(record: object, between: Callable[[], None] = lambda: None) -> Verdict:
    """The record by itself. `between` is called before each entry, for a server to give way."""
    match, seq = None, 0
    try:
        record = require_record(record)
        seed = bytes.fromhex(record["seed"])
        for entry in record["entries"]:
            between()
            seq += 1
            if match is None:
                _check_first(entry, record["id"], seed)
                match = fold([entry])
            else:
                _check_next(entry, match, seed)
                apply(match, entry)
    except Unreadable as fault:
        return Verdict("unreadable", str(fault), seq or None)
    except Forgery as fault:
        return Verdict("false", str(fault), seq, match)
    except Refusal as refusal:
        reason = f"The rules refuse it ({refusal.code}): {refusal.detail}"
        return Verdict("false", clipped(reason, _LONGEST_REFUSAL), seq, match)
    if match is None or match.status != "finished":
        return Verdict("incomplete", "The record stops before the game is over.", seq + 1, match)
    return Verdict("holds", match=match)


def _weigh_bots(verdict: Verdict, entries: list[Entry], seed: bytes) -> Verdict:
    try:
        return replace(verdict, bots=check_bots(entries, seed))
    except OtherMove as fault:
        return Verdict("false", str(fault), fault.before.version + 1, fault.before)


def _weigh_kept(
    match: Match, entries: list[Entry], head: str | None, commitment: str | None
) -> Verdict:
    if commitment is not None and commitment.lower() != match.commitment:
        reason = f"Its commitment is {match.commitment}, which is not the one that you kept."
        return Verdict("false", reason, 1, match)
    head_seq = None
    if head is not None:
        head_seq = next((entry["seq"] for entry in entries if entry["hash"] == head.lower()), None)
        if head_seq is None:
            return Verdict("false", "No entry has the head that you kept as its hash.", None, match)
    return Verdict(
        "holds", match=match, commitment_matched=commitment is not None, head_seq=head_seq
    )


def _check_first(entry: Any, game_id: str, seed: bytes) -> None:
    _require_place(entry, 1)
    created = first_event(entry)
    if created.get("type") != "game_created":
        raise Forgery("It does not create a game.")
    if created.get("commitment") != commitment_to(seed):
        raise Forgery("Its commitment is not the SHA-256 of the record's seed.")
    hashed = _require_hash(entry, "", seed)
    _require_time(entry["at"], "")
    _require_same(entry, hashed, redecide_creation(created, seed))
    if created["id"] != game_id:
        raise Forgery(f"It creates game {quoted(created['id'])}, not {quoted(game_id)}.")


def _check_next(entry: Any, match: Match, seed: bytes) -> None:
    _require_place(entry, match.version + 1)
    hashed = _require_hash(entry, match.head, seed)
    if match.status == "finished":
        raise Forgery("It follows the end of the game.")
    _require_time(entry["at"], match.updated_at)
    _require_same(entry, hashed, redecide(match, seed, entry))


def _require_place(entry: Any, seq: int) -> None:
    if type(entry) is not dict:
        raise Forgery(f"It is {quoted(entry)}, which is not an entry.")
    fields = _FIELDS_OF_A_BOT if "bot" in entry else _FIELDS
    if entry.keys() != fields:
        odd = min(entry.keys() ^ fields)
        raise Forgery(f"It has {'an unknown' if odd in entry else 'no'} field {quoted(odd)}.")
    if type(entry["seq"]) is not int or entry["seq"] != seq:
        raise Forgery(f"Its seq is {quoted(entry['seq'])}: an entry is lost, repeated or moved.")


def _require_hash(entry: Entry, previous: str, seed: bytes) -> bytes:
    """Returns the bytes that were hashed."""
    try:
        hashed = hashed_part(entry)
    except orjson.JSONEncodeError:
        raise Forgery("It holds a value that canonical JSON can't express.") from None
    if entry["hash"] != link(seed, previous, hashed):
        raise Forgery("Its hash is not that of its contents and the entry before it.")
    return hashed


def _require_time(at: Any, earlier: str) -> None:
    if type(at) is not str or not _TIME.fullmatch(at) or not _is_on_calendar(at):
        raise Forgery(f"Its time is {quoted(at)}, not one like 2026-01-02T03:04:05.678Z.")
    if at < earlier:
        raise Forgery(f"Its time, {at}, is earlier than the one before it, {earlier}.")


def _is_on_calendar(at: str) -> bool:
    try:
        datetime.fromisoformat(at)
    except ValueError:
        return False
    return True


def _require_mark(mark: Any, by: str) -> object:
    """Any version will do, since a bot need not be installed to check that its move is legal."""
    if by not in ("bot", "timeout"):
        raise Forgery(f"It names a bot, but is by {quoted(by)}.")
    version = mark.get("version") if type(mark) is dict else None
    is_named = type(version) is str and BOT_VERSION.fullmatch(version)
    if not is_named or len(mark) != 1 + (mark.get("fallback") is True):
        raise Forgery(f"Its bot can't be {quoted(mark)}.")
    return mark


def _require_same(entry: Entry, hashed: bytes, decision: Decision) -> None:
    events, by, seat, move = decision
    decided: dict[str, object] = {"by": by, "seat": seat, "move": move, "events": events}
    if "bot" in entry:
        decided["bot"] = _require_mark(entry["bot"], by)
    # As bytes, because to Python `true` equals 1.
    if canonical({"seq": entry["seq"], "at": entry["at"], **decided}) != hashed:
        recorded = {name: value for name, value in entry.items() if name in decided}
        raise Forgery(f"Its {difference(recorded, orjson.loads(canonical(decided)))}")
