"""`cardledger export`"""

import sys
from collections.abc import Callable
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

import click

from cardledger.audit.batch import Outcome, work_through
from cardledger.audit.deployment import (
    data_dir_option,
    database_url_option,
    opened_stores,
    redis_url_option,
)
from cardledger.audit.folder import RecordFolder
from cardledger.audit.terminal import quiet_exits
from cardledger.audit.whole_file import STDOUT, json_lines
from cardledger.domain.shapes import Json
from cardledger.domain.times import parse_time
from cardledger.service.application.archive import finished_games, verified_record
from cardledger.service.store.errors import CorruptGame, DatabaseUnavailable, StorageUnavailable
from cardledger.service.store.store import Store

_EXIT_CODES = {"exported": 0, "already there": 0, "deleted meanwhile": 0, "damaged": 1}
_NEVER = 2**53
_LINES = "jsonl.gz"


def _instant(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        raise click.BadParameter("Write it as 2027-01-31 or 2027-01-31T18:00+01:00.") from None
    return parse_time(moment.replace(tzinfo=moment.tzinfo or UTC).isoformat())


@click.command("export")
@click.argument("target", type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "--format",
    "form",
    type=click.Choice(["json", _LINES]),
    help=f"A folder of files, or one file. By default json, unless TARGET ends with .{_LINES}.",
)
@click.option("--since", metavar="TIME", callback=_instant, help="Finished at or after this.")
@click.option("--before", metavar="TIME", callback=_instant, help="Finished before this.")
@click.option("--player-id", metavar="ID", help="Only this player's games.")
@click.option("--with-players", is_flag=True, help="Add players' ids, metadata, and how it counts.")
@redis_url_option
@data_dir_option
@database_url_option
def command(
    target: Path,
    form: str | None,
    since: int | None,
    before: int | None,
    player_id: str | None,
    with_players: bool,
    redis_url: str | None,
    data_dir: str | None,
    database_url: str | None,
) -> None:
    """Save the records of finished games, from Redis and from the archive.

    As json, TARGET is a folder with one ID.json for each game. Games that are in it already are
    skipped, so run it again to resume. As jsonl.gz, TARGET is a file with a line for each game,
    or `-` for standard output.

    A TIME is a date or a time in ISO 8601, and in UTC unless it says otherwise.

    Exits with 1 if a game is damaged, and 2 if a store or TARGET can't be used.
    """
    if since is not None and before is not None and since >= before:
        raise click.UsageError("--since must be earlier than --before.")
    if player_id == "":
        raise click.UsageError("--player-id can't be empty.")
    by_name = target.name.endswith(f".{_LINES}") and not target.is_dir()
    as_lines = form == _LINES if form else by_name
    if not as_lines and target.is_file():
        raise click.UsageError(f"TARGET is a file. Name a folder, or give --format {_LINES}.")
    with quiet_exits(), ExitStack() as stack:
        store, _ = stack.enter_context(
            opened_stores(redis_url, data_dir, database_url, create=False)
        )
        game_ids = finished_games(
            store, since or 0, _NEVER if before is None else before, player_id
        )
        if as_lines:
            export = partial(_export, store, with_players, stack.enter_context(json_lines(target)))
        else:
            export = partial(_export_if_new, store, with_players, RecordFolder(target))
        is_piped = as_lines and target == STDOUT
        exit_code = work_through(game_ids, "game", export, _EXIT_CODES, err=is_piped)
    sys.exit(exit_code)


def _export_if_new(store: Store, with_players: bool, folder: RecordFolder, game_id: str) -> Outcome:
    if folder.has(game_id):
        return Outcome("already there")
    return _export(store, with_players, folder.save, game_id)


def _export(
    store: Store, with_players: bool, save: Callable[[Json], object], game_id: str
) -> Outcome:
    try:
        record = verified_record(store, game_id, with_players=with_players)
    except CorruptGame as damage:
        return Outcome("damaged", f"{game_id}: {damage.detail}")
    except DatabaseUnavailable:
        raise
    except StorageUnavailable as error:
        # If Redis itself is in trouble, this raises too and ends the run.
        store.backend.ask_primaries(("PING",))
        return Outcome("damaged", f"{game_id}: Redis can't read it: {error}")
    if record is None:
        return Outcome("deleted meanwhile")
    save(record)
    return Outcome("exported")
