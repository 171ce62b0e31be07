"""`cardledger export`"""

import sys
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import click

from cardledger.audit.batch import Outcome, work_through
from cardledger.audit.deployment import data_dir_option, opened_store, redis_url_option
from cardledger.audit.folder import RecordFolder
from cardledger.audit.terminal import quiet_exits
from cardledger.domain.times import parse_time
from cardledger.service.application.archive import verified_record
from cardledger.service.store.errors import CorruptGame, StorageUnavailable
from cardledger.service.store.store import Store

_EXIT_CODES = {"exported": 0, "already there": 0, "deleted meanwhile": 0, "damaged": 1}
_NEVER = 2**53


def _instant(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise click.BadParameter("Write it as 2027-01-31 or 2027-01-31T18:00+01:00.") from None
    return parse_time(moment.replace(tzinfo=moment.tzinfo or UTC).isoformat())


@click.command("export")
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--since", metavar="TIME", callback=_instant, help="Finished at or after this.")
@click.option("--before", metavar="TIME", callback=_instant, help="Finished before this.")
@redis_url_option
@data_dir_option
def command(
    folder: Path, since: int | None, before: int | None, redis_url: str | None, data_dir: str | None
) -> None:
    """Save the records of finished games in FOLDER, one ID.json for each.

    A TIME is a date or a time in ISO 8601, and in UTC unless it says otherwise. Games that are in
    FOLDER already are skipped, so run it again to resume.

    Exits with 1 if a game is damaged, and 2 if Redis or FOLDER can't be used.
    """
    if since is not None and before is not None and since >= before:
        raise click.UsageError("--since must be earlier than --before.")
    with quiet_exits(), opened_store(redis_url, data_dir, create=False) as store:
        game_ids = store.listings.ended_between(since or 0, _NEVER if before is None else before)
        export = partial(_export, store, RecordFolder(folder))
        exit_code = work_through(game_ids, "game", export, _EXIT_CODES)
    sys.exit(exit_code)


def _export(store: Store, folder: RecordFolder, game_id: str) -> Outcome:
    if folder.has(game_id):
        return Outcome("already there")
    try:
        record = verified_record(store, game_id)
    except CorruptGame as damage:
        return Outcome("damaged", f"{game_id}: {damage.detail}")
    except StorageUnavailable as error:
        # If Redis itself is in trouble, this raises too and ends the run.
        store.backend.ask_primaries(("PING",))
        return Outcome("damaged", f"{game_id}: Redis can't read it: {error}")
    if record is None:
        return Outcome("deleted meanwhile")
    folder.save(record)
    return Outcome("exported")
