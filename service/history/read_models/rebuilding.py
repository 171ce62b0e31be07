"""Making the read models again from the archive, while the service goes on using the old rows.

They are built in a scratch SQLite file beside a copy of the games, and then replace the old rows
in one transaction. So a rebuild that dies leaves nothing behind, and two at once do no harm.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from sqlalchemy import (
    Connection,
    StaticPool,
    create_engine,
    delete,
    event,
    func,
    insert,
    select,
    update,
)
from sqlalchemy.engine import ExceptionContext

from cardledger.domain.games import UnknownRules
from cardledger.service.history.database import Database
from cardledger.service.history.games import ArchivedGame, stored_after
from cardledger.service.history.packing import pack_log
from cardledger.service.history.read_model import ReadModel
from cardledger.service.history.read_models.changes import (
    RecentChanges,
    latest_change,
    recent_changes,
)
from cardledger.service.history.read_models.shared import first_entry, sides_of
from cardledger.service.history.tables import SCHEMA, game_logs, games
from cardledger.service.history.writing import Extras, add_game, amend_game, remove_game
from cardledger.service.store.errors import CorruptGame

GAMES_A_STEP = 200
_ROWS_A_WRITE = 5000


class RebuildFailed(Exception):
    """The read models are as they were. The message says why."""


def count_games(connection: Connection) -> int:
    return connection.execute(select(func.count()).select_from(games)).scalar_one()


def rebuild(database: Database, advance: Callable[[int], object] = int) -> tuple[int, list[str]]:
    """How many games were read, and a line for each damaged one, which is left out.

    `advance` is told how many more games are done.
    """
    models = [it for it in database.read_models if not isinstance(it, RecentChanges)]
    with _scratch(models) as scratch:
        with database.transaction(writes=False) as live:
            draft = _Draft(scratch, models, latest_change(live))
        done = GAMES_A_STEP
        while done == GAMES_A_STEP:
            # A snapshot for each step, since a long one would make SQLite's log grow.
            with database.transaction(writes=False) as live:
                done = draft.step(live)
            advance(done)
        with database.transaction(writes=True) as live:
            while done := draft.step(live):
                advance(done)
            draft.publish(live)
        return count_games(scratch), draft.damaged


class _Draft:
    def __init__(self, scratch: Connection, models: Sequence[ReadModel], change: int) -> None:
        self._scratch = scratch
        self._models = models
        self._change = change
        self._position = 0
        self.damaged: list[str] = []

    def step(self, live: Connection) -> int:
        """Follow the deletes and erasures since the last step, and then take the next games."""
        self._follow_changes(live)
        after = games.c.position > self._position
        query = select(games.c.position, games.c.id).where(after).order_by(games.c.position)
        rows = live.execute(query.limit(GAMES_A_STEP)).all()
        try:
            together = {it.position: it for it in stored_after(live, self._position, len(rows))}
        except CorruptGame:
            together = {}
        for position, game_id in rows:
            self._position = position
            try:
                if game := together.get(position) or _at(live, position):
                    self._add(game)
            except CorruptGame as damage:
                self.damaged.append(f"{game_id}: {damage.detail}")
        return len(rows)

    def publish(self, live: Connection) -> None:
        for table in (table for model in self._models for table in model.tables):
            live.execute(delete(table))
            for rows in self._scratch.execute(select(table)).mappings().partitions(_ROWS_A_WRITE):
                live.execute(insert(table), list(map(dict, rows)))

    def _add(self, game: ArchivedGame) -> None:
        try:
            sides_of(game)
        except UnknownRules as missing:
            raise RebuildFailed(f"Game {game.id} can't be read: {missing}.") from None
        scratch = self._scratch
        # With whole logs, the scratch file would be as large as the archive.
        copy = add_game(scratch, [], replace(game, packed_log=pack_log([first_entry(game)])))
        if copy.position != game.position:
            for table in (games, game_logs):
                its_row = update(table).where(table.c.position == copy.position)
                scratch.execute(its_row, {"position": game.position})
        for model in self._models:
            model.add(scratch, game)

    def _follow_changes(self, live: Connection) -> None:
        number = recent_changes.c.number
        query = select(recent_changes).where(number > self._change).order_by(number)
        for change in live.execute(query).all():
            if change.number != self._change + 1:
                raise RebuildFailed("Games were deleted faster than it could follow. Run it again.")
            self._change = change.number
            if before := _at(self._scratch, change.position):
                if after := _at(live, change.position):
                    amend_game(self._scratch, self._models, before, after, Extras())
                else:
                    remove_game(self._scratch, self._models, before.id)


def _at(connection: Connection, position: int) -> ArchivedGame | None:
    found = stored_after(connection, 0, 1, games.c.position == position)
    return found[0] if found else None


@contextmanager
def _scratch(models: Sequence[ReadModel]) -> Iterator[Connection]:
    # With no name, SQLite makes a temporary file that goes with the process.
    connect = partial(sqlite3.connect, "")
    engine = create_engine("sqlite://", creator=connect, poolclass=StaticPool, hide_parameters=True)
    event.listen(engine, "handle_error", _blame_scratch)
    try:
        with engine.connect() as scratch:
            SCHEMA.create_all(scratch)
            for table in (table for model in models for table in model.tables):
                table.create(scratch)
            yield scratch
    finally:
        engine.dispose()


def _blame_scratch(context: ExceptionContext) -> None:
    """Or the failure would be put down to the database, in whose transaction it happens."""
    if isinstance(error := context.original_exception, sqlite3.OperationalError):
        raise RebuildFailed(f"Its scratch file, in TMPDIR, failed: {error}.")
