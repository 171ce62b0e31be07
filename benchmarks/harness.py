"""What the benchmarks share: servers on loopback, a lean client, and timing."""

import os
import re
import socket
import subprocess
import sys
import time
import uuid
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlsplit

import orjson
import psutil

from cardledger.domain.shapes import Json
from cardledger.serving.private_redis import private_url, redis_program

HUMAN = {"kind": "human"}
_START_SECONDS = 60


class Server(NamedTuple):
    url: str
    pid: int
    # Where its private Redis keeps the games.
    folder: Path

    @property
    def redis_url(self) -> str:
        return private_url(self.folder)

    def web_process(self) -> psutil.Process:
        """The one that answers requests."""
        [arbiter] = [p for p in psutil.Process(self.pid).children() if "web" in p.cmdline()]
        return arbiter.children()[0]

    def web_megabytes(self) -> float:
        return float(self.web_process().memory_info().rss / 1e6)


@contextmanager
def running(command: Sequence[str], **environment: str) -> Iterator[Server]:
    """A program that prints `serving at URL`, with a data folder and no setting but those given."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("CARDLEDGER_")}
    # Not under /tmp, which may be in memory, where an fsync costs nothing.
    with TemporaryDirectory(dir=Path(__file__).parent, prefix=".run-") as folder:
        log_file = Path(folder) / "output.log"
        environment = {**inherited, **environment, "CARDLEDGER_DATA_DIR": folder}
        with log_file.open("w") as log:
            process = subprocess.Popen(command, env=environment, stdout=log, stderr=log)
        try:
            give_up_at = time.monotonic() + _START_SECONDS
            while not (found := re.search(r"serving at (\S+)", log_file.read_text())):
                if process.poll() is not None or time.monotonic() > give_up_at:
                    raise SystemExit(f"{command} did not start:\n{log_file.read_text()}")
                time.sleep(0.1)
            # Let its workers finish starting.
            time.sleep(2)
            yield Server(found[1], process.pid, Path(folder))
        finally:
            process.terminate()
            process.wait()


@contextmanager
def cardledger(**environment: str) -> Iterator[Server]:
    """`cardledger serve` as it comes: one web process, and Redis with `appendfsync always`."""
    if not redis_program():
        raise SystemExit("The benchmarks need Redis. scripts/bench installs it.")
    with running([sys.executable, "-m", "cardledger", "serve", "--port", "0"], **environment) as it:
        yield it


class Client:
    """One connection, with so little code that its own time hardly counts."""

    def __init__(self, url: str) -> None:
        self._socket = socket.create_connection(("127.0.0.1", urlsplit(url).port), timeout=60)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._incoming = self._socket.makefile("rb")

    def get(self, path: str, token: str | None = None) -> Any:
        return orjson.loads(self._incoming.read(self._ask("GET", path, token, b"")))

    def post(self, path: str, body: Json, token: str | None = None) -> Any:
        return orjson.loads(self._incoming.read(self._ask("POST", path, token, orjson.dumps(body))))

    def follow(self, game_id: str, token: str) -> Iterator[Json]:
        """The views on a feed."""
        self._ask("GET", f"/v1/games/{game_id}/feed", token, b"")
        for line in self._incoming:
            if line == b"event: view\n":
                yield orjson.loads(self._incoming.readline().removeprefix(b"data: "))

    def close(self) -> None:
        self._incoming.close()
        self._socket.close()

    def _ask(self, method: str, path: str, token: str | None, body: bytes) -> int:
        head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n"
        if token:
            head += f"Authorization: Bearer {token}\r\n"
        if body:
            head += f"Content-Type: application/json\r\nIdempotency-Key: {uuid.uuid4()}\r\n"
        self._socket.sendall(f"{head}\r\n".encode() + body)
        status, length = self._incoming.readline(), 0
        while (line := self._incoming.readline()).strip():
            if line.startswith(b"Content-Length:"):
                length = int(line.split()[1])
        if not status.startswith(b"HTTP/1.1 2"):
            raise RuntimeError(f"{method} {path} gave {status!r} {self._incoming.read(length)!r}")
        return length


class Table:
    """A new game, and the tokens to play it with."""

    def __init__(self, client: Client, game: str, seats: Sequence[Json], **more: object) -> None:
        created = client.post("/v1/games", {"game": game, "seats": seats, **more})
        self.client = client
        self.id: str = created["id"]
        self.tokens: list[str] = created["seat_tokens"]
        self.turn: int | None = created["view"]["turn"]
        self.version: int = created["view"]["version"]

    def view(self) -> Json:
        """As the seat on turn sees it."""
        view: Json = self.client.get(f"/v1/games/{self.id}", self.tokens[self.turn or 0])
        return view

    def play(self, move: Mapping[str, object]) -> None:
        path, token = f"/v1/games/{self.id}/moves", self.tokens[self.turn or 0]
        view = self.client.post(path, dict(move), token)["view"]
        self.turn, self.version = view["turn"], view["version"]


def milliseconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return (time.perf_counter() - started) * 1000


def in_rotation(samplers: Mapping[str, Callable[[], float]], times: int) -> dict[str, float]:
    """The median of each, taken in turns so that the machine's noise falls on all alike."""
    samples: dict[str, list[float]] = {name: [] for name in samplers}
    for _ in range(times):
        for name, sample in samplers.items():
            samples[name].append(sample())
    return {name: median(values) for name, values in samples.items()}


def report(figure: str, measured: str, *, met: bool | None = None) -> None:
    verdict = {None: "", True: "  [target met]", False: "  [TARGET MISSED]"}[met]
    print(f"{figure}: {measured}{verdict}", flush=True)
