"""Finished games on their way out of the store as records, and back in."""

import secrets

from cardledger.domain.ledger.faults import quoted
from cardledger.domain.ledger.record import names_in
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.state import Match
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json
from cardledger.domain.times import parse_time
from cardledger.service.application import views
from cardledger.service.application.schedule import DAY_MS
from cardledger.service.store import keys
from cardledger.service.store.errors import Conflict, CorruptGame, GameNotFound
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, Occupant

# Clocks differ, but a game from further ahead than this would head every listing until then.
_CLOCK_SLACK_MS = DAY_MS


class NotImportable(Exception):
    """A true record that this deployment can't take. The message says why."""


def verified_record(store: Store, game_id: str) -> Json | None:
    """The record of a game that is listed as ended, or None if it has been deleted since.

    Raises CorruptGame, so that damage is never archived as if it were the game.
    """
    try:
        record = views.record(store, store.reader.load(game_id))
    except GameNotFound:
        if not store.listings.has_ended(game_id):
            return None
        raise CorruptGame("its details are missing") from None
    except CorruptGame:
        raise
    except Refusal:
        raise CorruptGame("its log stops before its end") from None
    except (TypeError, ValueError):
        raise CorruptGame("its seed can't be read") from None
    verdict = verify(record)
    if not verdict.holds:
        raise CorruptGame(f"its record fails verification at entry {verdict.seq or 1}")
    return record


def restore(store: Store, record: Json, match: Match, *, longest_name: int) -> bool:
    """Store a verified record, whose fold is `match`. False if that very game is there already.

    It appears in one commit, which marks no work as due, so no webhook follows. Raises
    NotImportable.
    """
    _require_id(match.id, store.tags)
    if parse_time(match.updated_at) > store.clock.now() + _CLOCK_SLACK_MS:
        raise NotImportable(f"It ends at {match.updated_at}, which is in the future.")
    names = names_in(record, len(match.seats))
    for seat, name in enumerate(names):
        if name is not None and not _is_name(name, longest_name):
            raise NotImportable(
                f"Seat {seat}'s name is not 1 to {longest_name} characters of valid Unicode. "
                "Change it in `names`, which no hash covers."
            )
    # Anyone may have read the record, so no token can follow from what is in it.
    info = GameInfo(record["seed"].lower(), secrets.token_hex(16), tuple(map(Occupant, names)))
    try:
        store.add_whole_game(record["entries"], info)
    except Conflict:
        _require_same_game(store, match)
        return False
    return True


def _require_id(game_id: str, tags: list[str]) -> None:
    if not keys.GAME_ID.fullmatch(game_id):
        raise NotImportable(f"Its id, {quoted(game_id)}, is not one that a server gives out.")
    if (tag := keys.tag_of(game_id)) not in tags:
        raise NotImportable(
            f"Its id needs {int(tag, 16) + 1} tags, and this deployment has {len(tags)}. "
            "Start the servers with a higher CARDLEDGER_TAGS first."
        )


def _is_name(name: str, longest: int) -> bool:
    return 1 <= len(name) <= longest and not any("\ud800" <= char <= "\udfff" for char in name)


def _require_same_game(store: Store, match: Match) -> None:
    try:
        stored = store.reader.load(match.id)
        store.reader.history(stored)
    except (CorruptGame, GameNotFound):
        raise NotImportable(f"Game {match.id} is here, but damaged. Delete it first.") from None
    if stored.match.head != match.head:
        raise NotImportable(f"Game {match.id} is here with a different history, and is kept.")
