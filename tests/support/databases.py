"""A real PostgreSQL on loopback, and empty databases on it and on SQLite."""

import os
import pwd
import shutil
import signal
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psutil
import psycopg

from tests.support.processes import eventually, free_port

ENGINES = ("sqlite", "postgresql")


def postgres_folder():
    """Where PostgreSQL's programs are. Debian and Homebrew keep them off PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path).resolve()] if on_path else []
    for pattern in ("usr/lib/postgresql/*", "opt/homebrew/opt/postgresql*", "usr/local/opt/postg*"):
        found += sorted(Path("/").glob(f"{pattern}/bin/initdb"), reverse=True)
    assert found, "PostgreSQL is not installed. scripts/test installs it."
    return found[0].parent


class Postgres:
    """Starts on entering its context, and can be killed and started again inside it."""

    def __init__(self, **settings):
        self.port = free_port()
        self._settings = {"listen_addresses": "127.0.0.1", "port": self.port, **settings}
        self._names = count()
        self.process = None

    def __enter__(self):
        # It refuses to run as root, and no other user can enter pytest's folders.
        self.folder = Path(tempfile.mkdtemp(prefix="cardledger-postgres-"))
        self._as_user = {"cwd": self.folder}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(self.folder, nobody.pw_uid, nobody.pw_gid)
            self._as_user |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        initdb = [postgres_folder() / "initdb", "-D", "data", "-U", "cardledger", "-A", "trust"]
        options = ["--no-sync", "--encoding=UTF8", "--locale=C"]
        subprocess.run([*initdb, *options], check=True, capture_output=True, **self._as_user)
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self.folder)

    def start(self):
        flags = [f"--{name}={value}" for name, value in self._settings.items()]
        # System V and POSIX memory would outlive a kill.
        flags += ["--unix_socket_directories=", "--dynamic_shared_memory_type=mmap"]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                [postgres_folder() / "postgres", "-D", "data", *flags],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                **self._as_user,
            )
        eventually(self._answers, 60, "PostgreSQL")

    def kill(self):
        """With no checkpoint and no goodbye, so the next start recovers from a crash."""
        if self.process.poll() is None:
            self.signal(signal.SIGCONT)
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait(30)

    def signal(self, number):
        """To the server, and to each process that it has started."""
        self.process.send_signal(number)
        for child in psutil.Process(self.process.pid).children():
            try:
                child.send_signal(number)
            except psutil.NoSuchProcess:
                continue

    def url(self, name="postgres"):
        return f"postgresql://cardledger@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        """The URL of an empty schema, which is much quicker to make than a database."""
        name = f"test_{next(self._names)}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE SCHEMA {name}")
        return f"{self.url()}?options=-csearch_path%3D{name}"

    def _answers(self):
        assert self.process.poll() is None, (self.folder / "log").read_text()
        try:
            psycopg.connect(self.url()).close()
        except psycopg.OperationalError:
            return False
        return True
