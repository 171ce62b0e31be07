"""`cardledger rotate-key`"""

import os

import click

from cardledger.audit.deployment import (
    data_dir_option,
    database_url_option,
    opened_stores,
    redis_url_option,
)
from cardledger.audit.terminal import quiet_exits, say
from cardledger.domain.ledger.signatures import key_id_of
from cardledger.settings import BadSetting, Settings, variable


@click.command("rotate-key")
@redis_url_option
@data_dir_option
@database_url_option
def command(redis_url: str | None, data_dir: str | None, database_url: str | None) -> None:
    """Replace the key in Redis that signs receipts and seals.

    Servers use the new key at once. The old public key is still served, and no seal changes.
    """
    if Settings.read(os.environ).signing_key:
        raise BadSetting(
            f"The key is given by {variable('signing_key')}. Change that and restart, or unset it "
            "to keep a key in Redis."
        )
    with quiet_exits(), opened_stores(redis_url, data_dir, database_url, create=False) as stores:
        say([f"The key {key_id_of(stores.store.keyring.rotate())} signs from now on."])
