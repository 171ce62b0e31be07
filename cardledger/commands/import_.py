"""`cardledger import`"""

import sys
from functools import partial

import click

from cardledger.audit import report
from cardledger.audit.batch import Outcome, work_through
from cardledger.audit.deployment import data_dir_option, opened_store, redis_url_option
from cardledger.audit.files import expand, verify_file
from cardledger.audit.terminal import quiet_exits
from cardledger.service.api.schemas.requests import LONGEST_NAME
from cardledger.service.application.archive import NotImportable, restore
from cardledger.service.store.inspection import note_tag_count
from cardledger.service.store.store import Store

_EXIT_CODES = {"imported": 0, "already there": 0, "refused": 1}
_EXIT_CODES |= {str(status): code for status, code in report.EXIT_CODES.items()}


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, allow_dash=True))
@redis_url_option
@data_dir_option
def command(files: tuple[str, ...], redis_url: str | None, data_dir: str | None) -> None:
    """Verify records, and store them as finished games. No game is ever overwritten.

    FILES are records, folders to search for them, or `-` for standard input.

    Exits with 1 if a record is false, stops short or is refused, and 2 if one is unreadable or
    Redis can't be used.
    """
    with quiet_exits(), opened_store(redis_url, data_dir, create=True) as store:
        # So that no server starts with too few tags to list these games.
        note_tag_count(store.backend, len(store.tags))
        exit_code = work_through(list(expand(files)), "file", partial(_import, store), _EXIT_CODES)
    sys.exit(exit_code)


def _import(store: Store, path: str) -> Outcome:
    record, verdict = verify_file(path)
    if not verdict.holds or verdict.match is None:
        return Outcome(verdict.status, report.headline(path, verdict))
    try:
        is_new = restore(store, record, verdict.match, longest_name=LONGEST_NAME)
    except NotImportable as fault:
        return Outcome("refused", f"{report.name_of(path)}: REFUSED. {fault}")
    return Outcome("imported" if is_new else "already there")
