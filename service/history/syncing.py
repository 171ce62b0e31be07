"""Making the archive's copies of some games the same as Redis's. It is safe to repeat.

Nothing is locked while Redis is read, and any number of processes may do this at once. Each reads
a game's fence before it reads the game, and writes only if the fence has not moved. So a copy
that was read before an erasure or a delete can't be stored after it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple
from zlib import crc32

from sqlalchemy import Connection, select, update

from cardledger.domain.ledger.record import record_of
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.view import summary as summarise
from cardledger.service.history import writing
from cardledger.service.history.database import Database
from cardledger.service.history.games import ArchivedGame, details_of, with_ids
from cardledger.service.history.packing import pack_log, pack_request_keys, unpack_request_keys
from cardledger.service.history.read_model import ReadModel
from cardledger.service.history.tables import STRIPES, fences, game_logs
from cardledger.service.store.archive import Details, Source
from cardledger.service.store.errors import CorruptGame
from cardledger.service.store.stored import GameInfo


@dataclass
class Synced:
    # Games that the archive now has, just as Redis had them, and that may leave it.
    safe: dict[str, Details] = field(default_factory=dict)
    # Games that can't be archived, with the reason.
    rejected: dict[str, str] = field(default_factory=dict)
    # Another process wrote first, so these must be tried again.
    overtaken: list[str] = field(default_factory=list)
    added: int = 0


class _Copy(NamedTuple):
    details: Details
    info: GameInfo
    request_keys: dict[bytes, bytes]
    # None if the archive has the log already.
    whole: ArchivedGame | None


class _Change(NamedTuple):
    game_id: str
    removes: bool
    # With none, and no removal, the change only moves the game's fence.
    copy: _Copy | None = None


def sync(
    database: Database,
    source: Source,
    game_ids: Sequence[str],
    *,
    adds: bool = True,
    leaving: bool = False,
) -> Synced:
    """Without `adds`, a game that is not archived yet is only fenced, and left to the archiver.

    With `leaving`, every game is fenced, so that no earlier reading can remove its last copy.
    """
    seen, archived = database.read(lambda it: (_fences(it, game_ids), details_of(it, game_ids)))
    # In this order, a game that is deleted in between is not taken for one that was made anew.
    deleted, present = source.deleted(game_ids), source.details(game_ids)
    synced, changes = Synced(), []
    for game_id in game_ids:
        is_deleted, details = game_id in deleted, present.get(game_id)
        stored = None if is_deleted else archived.get(game_id)
        try:
            if details and stored and details.position == stored.position:
                if leaving:
                    # The last good copy must not be given up for one that can't be read.
                    stored.outline()
                    changes.append(_Change(game_id, removes=False))
                synced.safe[game_id] = stored
            elif details or is_deleted:
                changes.append(_change(source, game_id, details, stored, adds=adds))
        except CorruptGame as damage:
            synced.rejected[game_id] = damage.detail
            changes.append(_Change(game_id, removes=is_deleted))
    if changes:
        made = database.write(lambda it: _write(it, database.read_models, changes, seen))
        synced.overtaken = [change.game_id for change in changes if change.game_id not in made]
        for game_id, _, copy in changes:
            if game_id not in made:
                synced.safe.pop(game_id, None)
                synced.rejected.pop(game_id, None)
            elif copy:
                synced.added += copy.whole is not None
                # A game that was deleted and made anew stays until its tombstone is settled.
                synced.safe |= {} if game_id in deleted else {game_id: copy.details}
    return synced


def _change(
    source: Source, game_id: str, details: Details | None, stored: Details | None, *, adds: bool
) -> _Change:
    if details is None:
        return _Change(game_id, removes=True)
    _, info, summary = details.outline()
    # The summary tells the same game where its log in Redis has since been damaged.
    if stored and (
        stored.position.head == details.position.head or stored.summary == details.summary
    ):
        return _Change(game_id, False, _Copy(details, info, source.request_keys(game_id), None))
    # Whatever the archive has is of a deleted game, or of an ending that Redis has since lost.
    if summary["status"] != "finished" or not adds:
        return _Change(game_id, removes=True)
    whole = _verified(source, game_id, details, info)
    return _Change(game_id, True, _Copy(details, info, source.request_keys(game_id), whole))


def _verified(source: Source, game_id: str, details: Details, info: GameInfo) -> ArchivedGame:
    entries = source.log(game_id)
    verdict = verify(record_of(game_id, bytes.fromhex(info.seed), [], entries))
    if not (verdict.holds and verdict.match):
        raise CorruptGame(f"its record fails verification at entry {verdict.seq or 1}")
    if verdict.match.head != details.position.head:
        raise CorruptGame("its newest entry is not its head")
    return ArchivedGame(summarise(verdict.match), info, verdict.match.head, pack_log(entries))


def _write(
    connection: Connection,
    models: Sequence[ReadModel],
    changes: Sequence[_Change],
    seen: dict[int, int],
) -> set[str]:
    now = _fences(connection, [change.game_id for change in changes])
    unmoved = {stripe for stripe, writes in now.items() if writes == seen[stripe]}
    changes = [change for change in changes if _stripe(change.game_id) in unmoved]
    connection.execute(
        update(fences).where(fences.c.stripe.in_(unmoved)).values(writes=fences.c.writes + 1)
    )
    stored = details_of(connection, [change.game_id for change in changes])
    for game_id, removes, copy in changes:
        if removes and game_id in stored:
            writing.remove_game(connection, models, game_id)
        if copy and copy.whole:
            writing.add_game(connection, models, copy.whole, _extras(copy, {}))
        elif copy:
            _amend(connection, models, game_id, copy)
    return {change.game_id for change in changes}


def _amend(connection: Connection, models: Sequence[ReadModel], game_id: str, copy: _Copy) -> None:
    (before,) = with_ids(connection, [game_id])
    # A game that came back from the archive left its older keys here.
    kept = select(game_logs.c.request_keys).where(game_logs.c.position == before.position)
    extras = _extras(copy, unpack_request_keys(connection.scalar(kept) or b""))
    writing.amend_game(connection, models, before, replace(before, info=copy.info), extras)


def _extras(copy: _Copy, older_keys: dict[bytes, bytes]) -> writing.Extras:
    request_keys = pack_request_keys(older_keys | copy.request_keys)
    return writing.Extras(copy.details.position.revision, copy.details.adopted, request_keys)


def _fences(connection: Connection, game_ids: Sequence[str]) -> dict[int, int]:
    query = select(fences).where(fences.c.stripe.in_({_stripe(it) for it in game_ids}))
    return {row.stripe: row.writes for row in connection.execute(query)}


def _stripe(game_id: str) -> int:
    return crc32(game_id.encode()) % STRIPES
