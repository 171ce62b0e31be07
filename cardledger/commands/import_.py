"""`cardledger import`"""

import sys
from collections.abc import Iterable
from functools import partial
from itertools import chain, islice

import click

from cardledger.audit import report
from cardledger.audit.batch import Outcome, work_through
from cardledger.audit.deployment import (
    data_dir_option,
    database_url_option,
    opened_stores,
    redis_url_option,
)
from cardledger.audit.files import STDIN, Found, expand, holds_lines, records_in
from cardledger.audit.players import players_in
from cardledger.audit.terminal import quiet_exits
from cardledger.service.api.schemas.requests import LONGEST_NAME
from cardledger.service.application.archive import NotImportable, restore
from cardledger.service.application.archiver import Archiver
from cardledger.service.store.archive_keys import outbox
from cardledger.service.store.inspection import note_tag_count
from cardledger.service.store.store import Store

_EXIT_CODES = {"imported": 0, "already there": 0, "refused": 1}
_EXIT_CODES |= {str(status): code for status, code in report.EXIT_CODES.items()}


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, allow_dash=True))
@redis_url_option
@data_dir_option
@database_url_option
def command(
    files: tuple[str, ...], redis_url: str | None, data_dir: str | None, database_url: str | None
) -> None:
    """Verify records, and store them as finished games. No game is ever overwritten.

    FILES are records, .jsonl.gz files of them, folders to search for either, or `-` for standard
    input. What `export --with-players` wrote is restored, except for players erased since.

    Exits with 1 if a record is false, stops short or is refused, and 2 if one is unreadable or
    a store can't be used.
    """
    with quiet_exits(), opened_stores(redis_url, data_dir, database_url, create=True) as (store, _):
        # So that no server starts with too few tags to list these games.
        note_tag_count(store.backend, len(store.tags))
        _open_outboxes(store)
        found, noun = _all_in(list(expand(files)))
        exit_code = work_through(found, noun, partial(_import, store), _EXIT_CODES)
    sys.exit(exit_code)


def _open_outboxes(store: Store) -> None:
    """Before any server has, so that the games are archived and rated in the file's order."""
    if store.archive and not any(
        store.backend.gather([("EXISTS", outbox(it)) for it in store.tags])
    ):
        Archiver(store).attach()


def _all_in(paths: list[str]) -> tuple[Iterable[Found], str]:
    """The records, and what to count them as. Lines can't be counted in advance."""
    if any(map(holds_lines, paths)):
        return records_in(paths), "record"
    found = records_in(paths)
    if STDIN not in paths:
        return list(found), "file"
    first = list(islice(found, 1))
    return chain(first, found), "record" if not first or first[0].line else "file"


def _import(store: Store, found: Found) -> Outcome:
    record, verdict = found.verified()
    if not verdict.holds or verdict.match is None:
        return Outcome(verdict.status, report.headline(found.path, verdict, found.line))
    try:
        players = players_in(record, verdict.match)
        is_new = restore(store, record, verdict.match, longest_name=LONGEST_NAME, players=players)
    except NotImportable as fault:
        return Outcome("refused", f"{report.name_of(found.path, found.line)}: REFUSED. {fault}")
    return Outcome("imported" if is_new else "already there")
