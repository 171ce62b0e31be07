"""`cardledger restore`"""

from pathlib import Path

import click

from cardledger.audit.deployment import (
    data_dir_option,
    database_url_option,
    opened_stores,
    redis_url_option,
)
from cardledger.audit.terminal import quiet_exits, say
from cardledger.backups.both import restore
from cardledger.backups.file import Backup


@click.command("restore")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@redis_url_option
@data_dir_option
@database_url_option
def command(
    file: Path, redis_url: str | None, data_dir: str | None, database_url: str | None
) -> None:
    """Put what `cardledger backup` saved into stores that hold no games, with no server running.

    Exits with 2 if it fails, and can then be run again.
    """
    with quiet_exits():
        backup = Backup(file)
        with opened_stores(
            redis_url, data_dir, database_url, create=True, to_restore=True
        ) as stores:
            copied = restore(stores, backup)
        say([f"Restored {copied}, as of {backup.header['made_at']}."])
