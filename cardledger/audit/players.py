"""What `export --with-players` adds to a record, checked as a new game's request would be."""

import orjson

from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Json
from cardledger.service.api.schemas.requests import (
    LARGEST_METADATA_BYTES,
    LONGEST_PLAYER_ID,
    LONGEST_POOL,
)
from cardledger.service.application.archive import NotImportable, Players, is_text


def players_in(record: Json, match: Match) -> Players:
    """Raises NotImportable. A null stands for a missing field, as tools that have columns write."""
    # 0.1.0 ignored such fields, so without `player_ids` they may be someone else's.
    if record.get("player_ids") is None:
        return Players()
    given = Players(
        **{name: record[name] for name in Players._fields if record.get(name) is not None}
    )
    _require_ids(given.player_ids, match)
    _require_metadata(given.metadata)
    if not is_text(given.pool, LONGEST_POOL):
        raise NotImportable(f"Its `pool` is not 1 to {LONGEST_POOL} characters of valid Unicode.")
    for name, flag in (("rated", given.rated), ("practice", given.practice)):
        if type(flag) is not bool:
            raise NotImportable(f"Its `{name}` is not true or false.")
    if given.practice and not any(match.setup.stacked_decks):
        raise NotImportable("It is `practice`, but has no stacked deck.")
    if given.rated and (
        any(it.kind == "bot" for it in match.seats) or any(match.setup.stacked_decks)
    ):
        raise NotImportable("It is `rated`, but has a bot or a stacked deck.")
    return given


def _require_ids(player_ids: object, match: Match) -> None:
    if not isinstance(player_ids, list) or len(player_ids) != len(match.seats):
        raise NotImportable(f"Its `player_ids` is not a list of {len(match.seats)}, one a seat.")
    for seat, player_id in enumerate(player_ids):
        if player_id is None:
            continue
        if not is_text(player_id, LONGEST_PLAYER_ID):
            raise NotImportable(
                f"Seat {seat}'s player id is not a string of 1 to {LONGEST_PLAYER_ID} characters."
            )
        if match.seats[seat].kind == "bot":
            raise NotImportable(f"Seat {seat} has a player id, but is a bot's.")
        if player_id in player_ids[:seat]:
            raise NotImportable(f"Seat {seat} has the player id of an earlier seat.")


def _require_metadata(metadata: object) -> None:
    try:
        size = len(orjson.dumps(metadata))
    except orjson.JSONEncodeError as error:
        raise NotImportable(f"Its `metadata` can't be stored: {error}.") from None
    if not isinstance(metadata, dict | None) or size > LARGEST_METADATA_BYTES:
        raise NotImportable(
            f"Its `metadata` is not a JSON object of at most {LARGEST_METADATA_BYTES} bytes."
        )
