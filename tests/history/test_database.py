"""What the database promises, on each engine."""

import subprocess
import sys
import threading

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

import cardledger
from cardledger.service.history import migrations, tables
from cardledger.service.history.database import Database
from cardledger.service.history.games import ArchivedGame, stored_after
from cardledger.service.history.writing import add_game, remove_game
from cardledger.service.store.errors import DatabaseUnavailable
from cardledger.service.store.stored import GameInfo, Occupant

AWKWARD = "a\0b\uffff0'\"%"


def finished(player_id="ada"):
    game = cardledger.new_game("go_fish", players=2)
    while game.result is None:
        game.play(game.turn, game.legal_moves()[0])
    record = game.record()
    info = GameInfo(record["seed"], "key", (Occupant("Ada", player_id), Occupant()))
    return ArchivedGame.of(record["entries"], info), record


def test_the_migrations_make_the_tables_that_the_code_uses(database_url):
    def differences(connection):
        options = {"version_table": migrations.VERSION_TABLE}
        context = MigrationContext.configure(connection, opts=options)
        assert context.get_current_revision() == migrations.NEWEST
        return compare_metadata(context, tables.SCHEMA)

    assert Database(database_url, patience=None).read(differences) == []


def test_a_game_comes_back_whole_whatever_its_players_are_called(database):
    game, record = finished(AWKWARD)
    database.write(lambda connection: add_game(connection, [], game))

    (stored,) = database.read(lambda connection: stored_after(connection, 0, 10))
    assert stored.record["entries"] == record["entries"]
    ids = select(tables.game_players.c.player_id).where(tables.game_players.c.player_id == AWKWARD)
    assert database.read(lambda connection: connection.scalar(ids)) == AWKWARD


def test_a_position_is_never_used_again(database):
    game, _ = finished()
    first = database.write(lambda connection: add_game(connection, [], game))
    database.write(lambda connection: remove_game(connection, [], game.id))

    again = database.write(lambda connection: add_game(connection, [], game))
    assert again.position > first.position


def test_a_transaction_that_fails_leaves_nothing(database):
    def fail(connection):
        add_game(connection, [], finished()[0])
        raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        database.write(fail)
    assert database.read(lambda connection: stored_after(connection, 0, 10)) == []


def test_processes_that_start_together_migrate_once(database_url):
    program = (
        "import sys, alembic.command\n"
        "from cardledger.service.history.database import Database\n"
        "database = Database(sys.argv[1], patience=None)\n"
        "print(flush=True), input(), database.read(id)"
    )
    command = [sys.executable, "-c", program, database_url]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    starting = [subprocess.Popen(command, **pipes) for _ in range(3)]
    for process in starting:
        process.stdout.readline()
    for process in starting:
        process.stdin.write(b"\n")
    for process in starting:
        process.communicate(timeout=60)

    assert [process.returncode for process in starting] == [0, 0, 0]
    names = select(func.count()).select_from(tables.identity)
    assert Database(database_url).read(lambda connection: connection.scalar(names)) == 1


def test_tables_from_a_newer_version_are_refused(database, database_url):
    newer = text(f"UPDATE {migrations.VERSION_TABLE} SET version_num = '9999'")
    database.write(lambda connection: connection.execute(newer))

    with pytest.raises(DatabaseUnavailable, match="a newer cardledger"):
        Database(database_url).read(id)


def test_a_caller_stops_waiting_for_a_slow_query(database_url):
    done = threading.Event()
    with pytest.raises(DatabaseUnavailable, match="did not answer"):
        Database(database_url, patience=0.05).read(lambda _connection: done.wait(30))
    done.set()


CONTENDED = """
from gevent import monkey; monkey.patch_all()
import gevent
from cardledger.service.history.threads import Threads

threads = Threads(1)
threads.run(int, 5)
# As when the work ends while another caller is inside the semaphore.
caller = gevent.spawn(threads.run, int, 5)
gevent.sleep(0)
with threads._free._cond:
    caller.join()
threads.run(int, 1)
"""


def test_a_thread_is_given_back_while_others_ask_for_one():
    done = subprocess.run([sys.executable, "-c", CONTENDED], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
