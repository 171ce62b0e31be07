"""Signing receipts, and sealing the games that finish here.

No move signs anything. A game is sealed by the archiver or by the first reader of its record, and
the seal is kept in its info, so that it goes wherever the game does and outlasts the key.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby

from cardledger.domain.ledger.receipts import Receipt
from cardledger.domain.ledger.signatures import sign
from cardledger.domain.refusal import Refusal
from cardledger.domain.shuffle import commitment_to
from cardledger.service.application.callers import Access
from cardledger.service.application.command_handler import CommandHandler, retrying
from cardledger.service.store import keys
from cardledger.service.store.commit import Commit
from cardledger.service.store.errors import (
    Conflict,
    CorruptGame,
    GameNotFound,
    SigningKeyNeeded,
    StorageUnavailable,
)
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, Outline, StoredGame
from cardledger.service.store.writer import sealing


def receipt_for(commands: CommandHandler, access: Access) -> str:
    """Of the game as it is now."""

    def safely_stored() -> StoredGame:
        game = commands.open(access)
        if game.match.status == "finished" and not game.info.finished_here:
            raise Refusal(
                "receipt_unavailable",
                "This game was imported, or finished before this server signed its games.",
            )
        # Or a failover could lose an entry that the server has signed for.
        commands.store.writer.confirm(game)
        return game

    return sign(Receipt.of(retrying(safely_stored).match), commands.store.keyring.private_key())


def seal_of(store: Store, game: StoredGame) -> str | None:
    """A finished game's seal, which is made and kept if it is still due."""
    if not _is_due(game.info):
        return game.info.seal

    def make() -> str | None:
        outline = store.reader.outline(game.match.id)
        if outline.position.head != game.match.head:
            return None
        if outline.info.seal:
            return outline.info.seal
        # Or a failover could lose the ending, and the game go on to another.
        store.writer.confirm_endings([outline])
        seal = sign(Receipt.of(game.match), store.keyring.private_key())
        # A full Redis still gives out records. The same key will make the same seal again.
        with suppress(StorageUnavailable):
            store.writer.add_seal(outline, seal)
        return seal

    try:
        return retrying(make)
    except GameNotFound:
        return None


def seal_all(store: Store, game_ids: Sequence[str]) -> None:
    """With one commit for each tag. A game that it misses is sealed when its record is read."""
    with suppress(StorageUnavailable, SigningKeyNeeded):
        due = []
        for game_id, details in sorted(store.archive_outbox.details(game_ids).items()):
            with suppress(CorruptGame):
                outline = details.outline()
                if _is_due(outline.info) and outline.summary.get("id") == game_id:
                    due.append(outline)
        if not due:
            return
        private_key = store.keyring.private_key()
        for _, of_a_tag in groupby(due, lambda outline: keys.tag_of(outline.summary["id"])):
            with suppress(Conflict):
                _seal_together(store, list(of_a_tag), private_key)


def _seal_together(store: Store, outlines: Sequence[Outline], private_key: bytes) -> None:
    store.writer.confirm_endings(outlines)
    if commits := [it for outline in outlines if (it := _commit_for(outline, private_key))]:
        store.committer.send_together(commits)


def _is_due(info: GameInfo) -> bool:
    return info.finished_here and info.seal is None


def _commit_for(outline: Outline, private_key: bytes) -> Commit | None:
    """None for a damaged game, which the archiver goes on to report."""
    position, info, summary = outline
    with suppress(LookupError, TypeError, ValueError):
        commitment, at = commitment_to(bytes.fromhex(info.seed)), summary["updated_at"]
        receipt = Receipt(summary["id"], commitment, summary["version"], position.head, at)
        return sealing(outline, sign(receipt, private_key))
    return None
