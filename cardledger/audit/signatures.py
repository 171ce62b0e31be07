"""Holding records to their seals, and to the receipts that a player kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardledger.audit.parsing import parse
from cardledger.domain.ledger.faults import Unreadable
from cardledger.domain.ledger.receipts import Receipt
from cardledger.domain.ledger.signatures import BadSignature, UnknownKey, checked, public_keys_in
from cardledger.domain.ledger.verify import Verdict
from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Json

_LARGEST_KEY_FILE = 2**20
_WHOSE_KEY = "It may be a newer key, another server's or a forger's."


def read_keys(path: Path) -> dict[str, str]:
    """The public keys in a JWK Set, by their ids. Raises Unreadable."""
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_KEY_FILE + 1)
    except OSError as error:
        raise Unreadable(f"It can't be read: {error.strerror or error}.") from None
    if len(data) > _LARGEST_KEY_FILE:
        raise Unreadable("It is larger than the limit of 1 MiB.")
    if not (public_keys := public_keys_in(parse(data))):
        raise Unreadable("It is not a JWK Set with an Ed25519 key, as GET /v1/keys gives.")
    return public_keys


@dataclass
class Signatures:
    # With none, no seal is checked.
    public_keys: Mapping[str, str] = field(default_factory=dict)
    # Their signatures have been checked.
    receipts: Sequence[Receipt] = ()
    require_seal: bool = False
    _games_met: set[str] = field(default_factory=set, init=False)

    def weigh(self, record: Json, verdict: Verdict) -> Verdict:
        """The verdict on a record, once its seal and its game's receipts are taken into account."""
        receipts = [it for it in self.receipts if it.id == record.get("id")]
        self._games_met.update(it.id for it in receipts)
        if not verdict.holds or (match := verdict.match) is None:
            return verdict
        seal, unjudged = record.get("seal"), None
        if seal is None and self.require_seal:
            return Verdict("false", "It has no seal.", match=match)
        verdict = replace(verdict, has_seal=seal is not None)
        if seal is not None and self.public_keys:
            try:
                verdict = replace(verdict, sealed_by=self._signer_of(seal, match))
            except UnknownKey as fault:
                unjudged = Verdict("unreadable", f"Its seal {fault}. {_WHOSE_KEY}", match=match)
            except BadSignature as fault:
                return Verdict("false", f"Its seal {fault}.", match=match)
        for receipt in receipts:
            if contradiction := receipt.contradiction(match, record["entries"]):
                return _contradicted(verdict, contradiction)
            head_seq = max(receipt.version, verdict.head_seq or 0)
            verdict = replace(verdict, commitment_matched=True, head_seq=head_seq)
        return unjudged or verdict

    def games_not_met(self) -> list[str]:
        """Those that a receipt is for, and no record was."""
        return sorted({receipt.id for receipt in self.receipts} - self._games_met)

    def _signer_of(self, seal: object, match: Match) -> str:
        signed = checked(seal, self.public_keys)
        signed.require_seal_of(match)
        return signed.key_id


def _contradicted(verdict: Verdict, contradiction: str) -> Verdict:
    if verdict.sealed_by is None:
        reason = f"It is not the game that the server signed for: {contradiction}."
    else:
        reason = f"The server signed two histories. It sealed this record, but {contradiction}."
    return Verdict(
        "false",
        reason,
        match=verdict.match,
        has_seal=verdict.has_seal,
        sealed_by=verdict.sealed_by,
        two_histories=verdict.sealed_by is not None,
    )
