"""Finding what the outbox can't know of: games from before it, and what a restore has undone."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from cardledger.service.history.sql_archive import SqlArchive
from cardledger.service.store.errors import StorageUnavailable
from cardledger.service.store.store import Store

_PAGE = 500


def queue_unarchived(store: Store, archive: SqlArchive, tags: Sequence[str]) -> Iterator[None]:
    """Put each finished game in the outbox, unless the archive has it as it is. A page a step."""
    for tag in tags:
        for game_ids in store.archive_outbox.finished_games(tag):
            archived, present = archive.details(game_ids), store.archive_outbox.revisions(game_ids)
            store.archive_outbox.add(
                [
                    game_id
                    for game_id, revision in present.items()
                    if game_id not in archived or archived[game_id].position.revision != revision
                ]
            )
            yield


def note_departed(store: Store, archive: SqlArchive) -> bool:
    """Tell Redis of a page of the games that only the archive has. True if more may follow."""
    names = archive.names_after(store.departures.noted(), _PAGE)
    if not names:
        return False
    present = store.archive_outbox.revisions([game_id for _, game_id, _ in names])
    absent = [(game_id, code) for _, game_id, code in names if game_id not in present]
    deleted = store.departures.deleted([game_id for game_id, _ in absent])
    store.departures.note(it for both in absent if both[0] not in deleted for it in both if it)
    # A full Redis refuses it, and the page is then read again.
    with suppress(StorageUnavailable):
        store.departures.set_noted(names[-1][0])
        return len(names) == _PAGE
    return False
