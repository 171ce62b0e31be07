"""The SQL database: transactions, with one policy for time-outs and failures."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from sqlalchemy import Connection, exc

from cardledger.service.history import engines, migrations
from cardledger.service.history.read_model import ReadModel
from cardledger.service.history.threads import Threads
from cardledger.service.store.errors import DatabaseUnavailable

PATIENCE_SECONDS = 4.0

T = TypeVar("T")


class Database:
    """Connects and migrates on first use, so that a process can start while the database is down.

    Every failure of the database is DatabaseUnavailable.
    """

    def __init__(
        self,
        url: str,
        read_models: Sequence[ReadModel] = (),
        *,
        patience: float | None = PATIENCE_SECONDS,
    ) -> None:
        """With no `patience`, work runs in the caller's thread for as long as it takes."""
        self.url = engines.parse_url(url)
        self.engine = engines.engine_for(self.url)
        self.read_models = read_models
        self._patience = patience
        self._threads = Threads(engines.CONNECTIONS)
        self._is_migrated = False

    def read(self, work: Callable[[Connection], T], patience: float | None = None) -> T:
        """`work` sees one snapshot. It may run in another thread, so it must not use Redis."""
        return self._run(work, patience or self._patience, writes=False)

    def write(self, work: Callable[[Connection], T]) -> T:
        """As `read`, and holds the one write lock. After a failure, it may yet have committed."""
        return self._run(work, self._patience, writes=True)

    @contextmanager
    def transaction(self, *, writes: bool) -> Iterator[Connection]:
        """It blocks the caller's thread, so it is for commands and never for a web process."""
        try:
            if not self._is_migrated:
                self._migrate()
            with self._begun(writes=writes) as connection:
                yield connection
        except (exc.IntegrityError, exc.DataError):
            # The fault is in what was sent, and waiting will not mend it.
            raise
        except exc.DBAPIError as error:
            raise DatabaseUnavailable(str(error.orig).partition("\n")[0]) from error
        except exc.TimeoutError as error:
            raise DatabaseUnavailable("every connection to it is busy") from error

    def close(self) -> None:
        self.engine.dispose()

    def _run(self, work: Callable[[Connection], T], patience: float | None, *, writes: bool) -> T:
        def transact() -> T:
            with self.transaction(writes=writes) as connection:
                return work(connection)

        if patience is None:
            return transact()
        try:
            return self._threads.run(transact, patience)
        except TimeoutError:
            raise DatabaseUnavailable(f"it did not answer in {patience:g} s") from None

    @contextmanager
    def _begun(self, *, writes: bool) -> Iterator[Connection]:
        try:
            connection = self.engine.connect()
        except OSError as error:
            raise DatabaseUnavailable(f"its file can't be made: {error.strerror}") from error
        with connection, connection.begin():
            engines.begin(connection, writes=writes)
            yield connection

    def _migrate(self) -> None:
        tables = [table for model in self.read_models for table in model.tables]
        with self._begun(writes=False) as connection:
            is_current = migrations.is_current(connection, tables)
        if not is_current:
            with self._begun(writes=True) as connection:
                migrations.migrate(connection, tables)
        self._is_migrated = True
