"""`cardledger backup`"""

import sys
from pathlib import Path

import click

from cardledger.audit.deployment import (
    data_dir_option,
    database_url_option,
    opened_stores,
    redis_url_option,
)
from cardledger.audit.terminal import quiet_exits, say
from cardledger.audit.whole_file import STDOUT
from cardledger.backups.both import back_up


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path, allow_dash=True))
@redis_url_option
@data_dir_option
@database_url_option
def command(
    file: Path, redis_url: str | None, data_dir: str | None, database_url: str | None
) -> None:
    """Save every game, from Redis and the database, in one FILE. Play can go on meanwhile.

    FILE, or `-` for standard output, holds the games' secrets. It is replaced only by a complete
    backup.

    Exits with 1 if part of a game could not be read, and 2 if no backup was made.
    """
    with quiet_exits(), opened_stores(redis_url, data_dir, database_url, create=False) as stores:
        copied = back_up(stores, file)
        say((f"{it}: a key of the wrong type is left out." for it in copied.damaged), err=True)
        say([f"Backed up {copied}."], err=file == STDOUT)
    sys.exit(1 if copied.damaged else 0)
