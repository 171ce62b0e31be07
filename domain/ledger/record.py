"""The audit record of a finished game."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from cardledger.domain.ledger.faults import Unreadable, quoted
from cardledger.domain.shapes import Entry, Json

FORMAT = "cardledger-record"
# The newest that is read. A record is given the oldest that can hold its entries.
FORMAT_VERSION = 2
NOT_A_RECORD = f'It is not a record: it has no "format": "{FORMAT}".'

# A seed, a commitment or a hash.
HEX_64 = re.compile("[0-9a-fA-F]{64}")


def record_of(game_id: str, seed: bytes, names: Sequence[str | None], entries: list[Entry]) -> Json:
    """`entries` is every entry from the first to the last, undone ones included."""
    return {
        "format": FORMAT,
        "format_version": format_version_for(entries),
        "id": game_id,
        "seed": seed.hex(),
        "names": list(names),
        "entries": entries,
    }


def with_seal(record: Json, seal: str | None) -> Json:
    return record if seal is None else record | {"seal": seal}


def format_version_for(entries: Iterable[Entry]) -> int:
    return 2 if any(map(needs_format_2, entries)) else 1


def needs_format_2(entry: Entry) -> bool:
    """Whether 0.1.0 would misread it, or call it false. Given format 2, it asks to be upgraded."""
    if entry["move"] is not None:
        return "bot" in entry
    return any(
        event["type"] in ("time_returned", "seat_left") or "on_timeout" in event
        for event in entry["events"]
    )


def require_record(value: Any) -> Json:
    """`value`, if it is a record of a known version, true or not. Raises Unreadable otherwise."""
    if not isinstance(value, dict) or value.get("format") != FORMAT:
        raise Unreadable(NOT_A_RECORD)
    version = value.get("format_version")
    if type(version) is not int or version < 1:
        raise Unreadable(f"Its format_version is {quoted(version)}, which is not a version.")
    if version > FORMAT_VERSION:
        raise Unreadable(
            f"Its format_version is {quoted(version)}, and this cardledger reads up to "
            f"{FORMAT_VERSION}. Upgrade it."
        )
    if type(value.get("id")) is not str:
        raise Unreadable("It has no id.")
    if not (type(value.get("seed")) is str and HEX_64.fullmatch(value["seed"])):
        raise Unreadable("It has no seed of 64 hex digits.")
    if not isinstance(value.get("entries"), list):
        raise Unreadable("It has no list of entries.")
    return value


def names_in(record: Json, seats: int) -> list[str | None]:
    """One name or None for each seat, whatever the record's unchecked `names` holds."""
    names = record.get("names")
    padded = [*(names[:seats] if isinstance(names, list) else ()), *[None] * seats]
    return [name if isinstance(name, str) else None for name in padded[:seats]]
