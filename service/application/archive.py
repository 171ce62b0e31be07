"""Finished games on their way out of the store as records, and back in."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import starmap, zip_longest
from typing import NamedTuple

from cardledger.domain.ledger.faults import quoted
from cardledger.domain.ledger.record import names_in, with_seal
from cardledger.domain.ledger.signatures import BadSignature, unchecked
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.state import Match
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Json, Summary
from cardledger.domain.times import parse_time
from cardledger.service.application import views
from cardledger.service.application.command_handler import retrying
from cardledger.service.application.schedule import DAY_MS
from cardledger.service.application.sealing import seal_of
from cardledger.service.store import keys
from cardledger.service.store.erasures import erased_since
from cardledger.service.store.errors import Conflict, CorruptGame, DatabaseNeeded, GameNotFound
from cardledger.service.store.store import Store
from cardledger.service.store.stored import DEFAULT_POOL, GameInfo, Occupant

# Clocks differ, but a game from further ahead than this would head every listing until then.
_CLOCK_SLACK_MS = DAY_MS
_PAGE = 200


class NotImportable(Exception):
    """A true record that this deployment can't take. The message says why."""


class Players(NamedTuple):
    """What an export may add to a record. No hash covers it."""

    # By seat.
    player_ids: Sequence[str | None] = ()
    metadata: Json | None = None
    rated: bool = False
    pool: str = DEFAULT_POOL
    practice: bool = False


def finished_games(store: Store, start: int, end: int, player_id: str | None) -> list[str]:
    """The games that finished from `start` until before `end`, in that order."""
    if player_id is None:
        game_ids = list(dict.fromkeys(store.listings.ended_between(start, end)))
    else:
        game_ids = list(store.listings.games_of(player_id))
    # A game that can't be described stays in, so that its damage is reported.
    ends = dict.fromkeys(game_ids, start)
    for first in range(0, len(game_ids), _PAGE):
        for summary in _summaries(store, game_ids[first : first + _PAGE]):
            ends[summary["id"]] = ended = parse_time(summary["updated_at"])
            if summary["status"] != "finished" or not start <= ended < end:
                del ends[summary["id"]]
    return sorted(ends, key=lambda game_id: (ends[game_id], game_id))


def _summaries(store: Store, game_ids: list[str]) -> list[Summary]:
    found = {summary["id"]: summary for summary, _ in store.listings.describe(game_ids)}
    if store.archive and (left := [it for it in game_ids if it not in found]):
        for game_id, details in store.archive.details(left).items():
            with suppress(CorruptGame):
                found[game_id] = details.outline().summary
    return list(found.values())


def verified_record(store: Store, game_id: str, *, with_players: bool = False) -> Json | None:
    """The record of a game that is listed as ended, or None if it has been deleted since.

    Raises CorruptGame, so that damage is never archived as if it were the game.
    """
    try:
        game = store.reader.load(game_id)
        record = views.record(store, game)
    except GameNotFound:
        if not store.listings.has_ended(game_id):
            return None
        raise CorruptGame("its details are missing") from None
    except (CorruptGame, DatabaseNeeded):
        raise
    except Refusal:
        raise CorruptGame("its log stops before its end") from None
    except (TypeError, ValueError):
        raise CorruptGame("its seed can't be read") from None
    verdict = verify(record)
    if not verdict.holds:
        raise CorruptGame(f"its record fails verification at entry {verdict.seq or 1}")
    record = with_seal(record, seal_of(store, game))
    if with_players:
        info = game.info
        player_ids = [them.player_id for them in info.occupants]
        record |= Players(player_ids, info.metadata, info.rated, info.pool, info.practice)._asdict()
    return record


def restore(
    store: Store, record: Json, match: Match, *, longest_name: int, players: Players | None = None
) -> bool:
    """Store a verified record, whose fold is `match`. False if that very game is there already.

    It appears in one commit, which marks no work as due, so no webhook follows. Raises
    NotImportable.
    """
    _require_id(match.id, store.tags)
    if parse_time(match.updated_at) > store.clock.now() + _CLOCK_SLACK_MS:
        raise NotImportable(f"It ends at {match.updated_at}, which is in the future.")
    names = names_in(record, len(match.seats))
    for seat, name in enumerate(names):
        if name is not None and not is_text(name, longest_name):
            raise NotImportable(
                f"Seat {seat}'s name is not 1 to {longest_name} characters of valid Unicode. "
                "Change it in `names`, which no hash covers."
            )
    player_ids, metadata, rated, pool, practice = players or Players()
    occupants = tuple(starmap(Occupant, zip_longest(names, player_ids)))
    # Anyone may have read the record, so no token can follow from what is in it.
    info = GameInfo(record["seed"].lower(), secrets.token_hex(16), occupants, metadata)
    info = replace(info, rated=rated, pool=pool, practice=practice, seal=_seal_in(record, match))
    info = _without_erased(store, match, info)
    try:
        store.add_whole_game(record["entries"], info)
    except Conflict:
        _require_same_game(store, match)
        return False
    # An erasure that began since the first look may have listed its games before this one came.
    if _without_erased(store, match, info) != info:
        with suppress(GameNotFound):
            retrying(lambda: _erase_again(store, match))
    return True


def _seal_in(record: Json, match: Match) -> str | None:
    """Its signer may be any deployment, so only what it says is checked."""
    if (seal := record.get("seal")) is None:
        return None
    try:
        unchecked(seal).require_seal_of(match)
    except BadSignature as fault:
        raise NotImportable(f"Its seal {fault}. Remove `seal` to import it unsealed.") from None
    return str(seal)


def _without_erased(store: Store, match: Match, info: GameInfo) -> GameInfo:
    """A player who was erased before the game ended has come back since, and stays."""
    named = [them.player_id for them in info.occupants if them.player_id is not None]
    erased = erased_since(store.backend, named, parse_time(match.updated_at))
    kept = (
        replace(them, name=None, player_id=None) if them.player_id in erased else them
        for them in info.occupants
    )
    return replace(info, occupants=tuple(kept))


def _erase_again(store: Store, match: Match) -> None:
    outline = store.reader.outline(match.id)
    store.writer.amend(outline, _without_erased(store, match, outline.info))


def _require_id(game_id: str, tags: list[str]) -> None:
    if not keys.GAME_ID.fullmatch(game_id):
        raise NotImportable(f"Its id, {quoted(game_id)}, is not one that a server gives out.")
    if (tag := keys.tag_of(game_id)) not in tags:
        raise NotImportable(
            f"Its id needs {int(tag, 16) + 1} tags, and this deployment has {len(tags)}. "
            "Start the servers with a higher CARDLEDGER_TAGS first."
        )


def is_text(value: object, longest: int) -> bool:
    if not isinstance(value, str) or not 1 <= len(value) <= longest:
        return False
    return not any("\ud800" <= char <= "\udfff" for char in value)


def _require_same_game(store: Store, match: Match) -> None:
    try:
        stored = store.reader.load(match.id)
        store.reader.history(stored)
    except (CorruptGame, GameNotFound):
        raise NotImportable(f"Game {match.id} is here, but damaged. Delete it first.") from None
    if stored.match.head != match.head:
        raise NotImportable(f"Game {match.id} is here with a different history, and is kept.")
