"""The audit record of a finished game."""

from collections.abc import Sequence

from domain.shapes import Entry, Json

FORMAT = "cardledger-record"
FORMAT_VERSION = 1


def record_of(game_id: str, seed: bytes, names: Sequence[str | None], entries: list[Entry]) -> Json:
    """`entries` is every entry from the first to the last, undone ones included."""
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": game_id,
        "seed": seed.hex(),
        "names": list(names),
        "entries": entries,
    }
