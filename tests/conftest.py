"""Fixtures that several folders use."""

import pytest

from cardledger import wiring
from cardledger.collector import collect_less_often
from cardledger.service.history.engines import sqlite_url
from tests.support.databases import ENGINES, Postgres

collect_less_often()


@pytest.fixture(scope="session")
def postgres():
    with Postgres(fsync="off") as server:
        yield server


@pytest.fixture(params=ENGINES)
def database_url(request, tmp_path):
    """An empty database, on each engine in turn."""
    if request.param == "sqlite":
        return sqlite_url(tmp_path / "history.sqlite3")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def database(database_url):
    # On a busy machine, a first use can take longer than a web process would wait.
    database = wiring.database(database_url, patience=60)
    yield database
    database.close()
