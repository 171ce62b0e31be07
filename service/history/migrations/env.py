"""Alembic runs this file, inside the transaction that `migrate` was given."""

from alembic import context

from cardledger.service.history.migrations import VERSION_TABLE

# Alembic loads it under a name of its own. A plain import does nothing.
if not __name__.startswith("cardledger."):
    context.configure(context.config.attributes["connection"], version_table=VERSION_TABLE)
    context.run_migrations()
