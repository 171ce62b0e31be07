"""`cardledger rebuild`"""

import sys

import click
from tqdm import tqdm

from cardledger.audit.deployment import (
    data_dir_option,
    database_url_option,
    opened_database,
)
from cardledger.audit.terminal import quiet_exits, say
from cardledger.domain.notation import counted
from cardledger.service.history.read_models.rebuilding import RebuildFailed, count_games, rebuild
from cardledger.settings import BadSetting


@click.command("rebuild")
@database_url_option
@data_dir_option
def command(database_url: str | None, data_dir: str | None) -> None:
    """Make statistics, ratings, leaderboards and luck again from the archived games.

    The service can keep running. It gives the old numbers until the new ones are complete.

    Exits with 1 if a damaged game was left out, and 2 if nothing was changed.
    """
    with quiet_exits(), opened_database(database_url, data_dir) as database:
        total, watched = database.read(count_games), sys.stderr and sys.stderr.isatty()
        with tqdm(total=total, unit=" games", leave=False, disable=not watched) as progress:
            try:
                games, damaged = rebuild(database, progress.update)
            except RebuildFailed as failure:
                raise BadSetting(f"Nothing was rebuilt. {failure}") from None
        say(damaged, err=True)
        left_out = f", leaving out {len(damaged):,} damaged" if damaged else ""
        say([f"Rebuilt from {counted(games, 'game')}{left_out}."])
    sys.exit(1 if damaged else 0)
