"""What a server signs: how far a game had come. A seal is the receipt for the last entry."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry


class Receipt(NamedTuple):
    id: str
    commitment: str
    # The seq, hash and time of the newest entry.
    version: int
    head: str
    at: str

    @classmethod
    def of(cls, match: Match) -> Self:
        return cls(match.id, match.commitment, match.version, match.head, match.updated_at)

    @classmethod
    def in_payload(cls, payload: object) -> Self | None:
        """None unless it has every field. Others are ignored, so that a later version may add."""
        if not isinstance(payload, dict):
            return None
        if any(type(payload.get(name)) is not kind for name, kind in cls.__annotations__.items()):
            return None
        return cls(*(payload[name] for name in cls._fields)) if payload["version"] >= 1 else None

    def contradiction(self, match: Match, entries: Sequence[Entry]) -> str | None:
        """How a verified record of the same game differs from it.

        `entries` has the undone ones too, so a receipt for one of those agrees with the record.
        """
        if self.commitment != match.commitment:
            return "a receipt has another commitment, and so other decks"
        if self.version > match.version:
            return f"a receipt is for entry {self.version}, and the record ends at {match.version}"
        entry = entries[self.version - 1]
        if (self.head, self.at) != (entry["hash"], entry["at"]):
            return f"a receipt has another history up to entry {self.version}"
        return None
