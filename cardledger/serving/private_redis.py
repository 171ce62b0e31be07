"""The Redis that `serve` starts when it is given none."""

import fcntl
import logging
import os
import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from cardledger.service.store.backend import Backend
from cardledger.service.store.errors import StorageUnavailable
from cardledger.serving.redis_failures import RedisFailures
from cardledger.serving.redis_programs import check_reads, suitable_program
from cardledger.serving.roles import role
from cardledger.serving.supervisor import Child, Supervisor
from cardledger.settings import BadSetting

log = logging.getLogger(__name__)

# The kernel's limit is 108 bytes on Linux and 104 on macOS.
_LONGEST_SOCKET_PATH = 100
_LOCK_PATIENCE_SECONDS = 2.0


def redis_program() -> str | None:
    return suitable_program()


def private_url(data_dir: Path) -> str:
    """Where the Redis of a data folder listens, while it runs."""
    return "unix://" + quote(str(_socket_path(data_dir)))


def answers(url: str) -> bool:
    try:
        Backend.at(url).ask_primaries(("PING",))
    except StorageUnavailable:
        return False
    return True


def start_durable(supervisor: Supervisor, program: str, data_dir: Path) -> str:
    """Start Redis on the folder's append-only file, wait until it has loaded, and give its URL."""
    lock, log_file = _lock(data_dir), data_dir.resolve() / "redis.log"
    check_reads(program, data_dir)
    with _using(data_dir):
        _link_socket(data_dir)
    settings = {
        "port": "0",
        "unixsocket": str(_socket_path(data_dir)),
        "unixsocketperm": "600",
        "dir": str(data_dir.resolve()),
        "logfile": str(log_file),
        "save": "",
        "appendonly": "yes",
        "appendfsync": "always",
        "maxmemory-policy": "noeviction",
        # A backup would wait five seconds for other replicas to join it.
        "repl-diskless-sync-delay": "0",
    }
    command = [
        program,
        *(word for name, value in settings.items() for word in (f"--{name}", value)),
    ]
    explain = RedisFailures(program, data_dir.resolve(), log_file).explain
    # Redis inherits the lock, so that it holds even if the supervisor is killed first.
    redis = Child(
        "redis", command, os.environ, [lock], is_storage=True, explain=explain, restarts=False
    )
    supervisor.start(redis)
    url = private_url(data_dir)
    supervisor.run(until=lambda: answers(url))
    redis.restarts = True
    if (path := _socket_path(data_dir)).parent != data_dir.resolve():
        supervisor.watch(_SocketWatch(redis, path).check)
    return url


class _SocketWatch:
    """A long data folder's socket is among the temporary files, where a cleaner may remove it."""

    def __init__(self, redis: Child, path: Path) -> None:
        self._redis = redis
        self._path = path
        self._listening = redis.process

    def check(self) -> None:
        process = self._redis.process
        if self._path.exists():
            self._listening = process
            return
        with suppress(OSError):
            _make_socket_folder(self._path.parent)
        if process and process is self._listening:
            log.warning("%s was removed, so Redis is restarted to make it again", self._path)
            self._listening = None
            process.terminate()


def start_in_memory(supervisor: Supervisor) -> str:
    """Start fakeredis's TCP server, and give its URL."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    supervisor.start(Child("memory", role("memory", str(port)), os.environ, is_storage=True))
    url = f"redis://127.0.0.1:{port}"
    supervisor.run(until=lambda: answers(url))
    return url


def make_data_dir(data_dir: Path) -> None:
    with _using(data_dir):
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        (data_dir / "lock").touch()


@contextmanager
def _using(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadSetting(f"The data folder {data_dir} can't be used: {error.strerror}.") from None


def _lock(data_dir: Path) -> int:
    """Two servers on one folder would share its append-only file."""
    make_data_dir(data_dir)
    descriptor = os.open(data_dir / "lock", os.O_RDWR)
    give_up_at = time.monotonic() + _LOCK_PATIENCE_SECONDS
    while True:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > give_up_at:
                raise BadSetting(
                    f"Another server is using {data_dir}. Stop it, or choose another --data-dir."
                ) from None
            time.sleep(0.1)
        else:
            return descriptor


def _link_socket(data_dir: Path) -> None:
    """So that `redis-cli -s redis.sock` works in any data folder, however long its path."""
    link, target = data_dir.resolve() / "redis.sock", _socket_path(data_dir)
    if link != target:
        link.unlink(missing_ok=True)
        link.symlink_to(target)


def _socket_path(data_dir: Path) -> Path:
    path = data_dir.resolve() / "redis.sock"
    if len(bytes(path)) <= _LONGEST_SOCKET_PATH:
        return path
    name = f"cardledger-{sha256(bytes(path)).hexdigest()[:16]}"
    folder = Path(tempfile.gettempdir()) / name
    if len(bytes(folder / path.name)) > _LONGEST_SOCKET_PATH:
        folder = Path("/tmp") / name
    _make_socket_folder(folder)
    return folder / path.name


def _make_socket_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if folder.lstat().st_uid != os.getuid():
        raise BadSetting(f"{folder} belongs to another user. Choose a shorter --data-dir.")
