"""Real Redis servers and real `cardledger` processes, on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx

from cardledger.serving.redis_programs import suitable_program


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=30, what=None):
    """The first true value of `condition`."""
    give_up_at = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up_at, f"still waiting for {what or condition}"
        time.sleep(0.02)
    return value


def clean_environment(**settings):
    """This process's environment, with no setting of cardledger's but the given ones."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith("CARDLEDGER_")}
    return kept | {f"CARDLEDGER_{name.upper()}": str(value) for name, value in settings.items()}


class Process:
    """Starts on entering its context, and can be stopped and started again inside it."""

    def __init__(self, command, log_file, environment=None, cwd=None):
        self.command = [str(word) for word in command]
        self.log_file = Path(log_file)
        self.environment = environment
        self.cwd = cwd
        self.process = None

    def __enter__(self):
        try:
            self.start()
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        self.log_file.parent.mkdir(parents=True, exist_ok=True)
        with self.log_file.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                self.command,
                env=self.environment,
                cwd=self.cwd,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        eventually(self._has_started, 60, self.command)

    def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        if self.process is None:
            return None
        self.process.send_signal(how)
        try:
            return self.process.wait(15)
        except subprocess.TimeoutExpired:
            self.process.kill()
            raise

    def output(self):
        """What it has printed since it last started."""
        return self.log_file.read_bytes()[self._log_start :].decode(errors="replace")

    def is_ready(self):
        return True

    def _has_started(self):
        assert self.process.poll() is None, self.output()
        return self.is_ready()


class RedisServer(Process):
    """Keeps nothing on disk unless told to, as in `appendonly="yes"`."""

    def __init__(self, folder, port=None, **settings):
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        program = suitable_program()
        assert program, "Redis is not on PATH. scripts/test installs it."
        settings = {"bind": "127.0.0.1", "port": self.port, "dir": folder, "save": "", **settings}
        flags = [word for k, v in settings.items() for word in (f"--{k.replace('_', '-')}", v)]
        super().__init__([program, *flags], Path(folder) / "redis.log")

    def is_ready(self):
        return "eady to accept connections" in self.output()


class Cardledger(Process):
    """A command of ours. Settings are named as in `Settings`."""

    def __init__(
        self, folder, *arguments, program=(sys.executable, "-m", "cardledger"), **settings
    ):
        environment = clean_environment(**{"data_dir": Path(folder) / "data", **settings})
        super().__init__([*program, *arguments], Path(folder) / "output.log", environment, folder)

    def is_ready(self):
        return "Ctrl-C stops it" in self.output()


class Server(Cardledger):
    """`cardledger serve`. Without `redis_url`, it starts a Redis of its own in `folder`."""

    def __init__(self, folder, *flags, **settings):
        super().__init__(folder, "serve", *flags, **{"port": 0, **settings})
        self.folder = Path(folder)

    @property
    def url(self):
        return re.search(r"serving at (\S+)", self.output())[1]

    def client(self, credential=None):
        headers = {"Authorization": f"Bearer {credential}"} if credential else {}
        return httpx.Client(base_url=self.url, headers=headers, timeout=40, trust_env=False)
