"""Stock gunicorn, serving an app of ours."""

import re
import sys
from pathlib import Path

import httpx

from tests.support.clients import API_KEY
from tests.support.processes import Process, clean_environment


class Gunicorn(Process):
    def __init__(self, folder, redis_url, *arguments, **variables):
        Path(folder).mkdir(exist_ok=True)
        command = [sys.executable, "-m", "gunicorn", "-k", "gevent", "-b", "127.0.0.1:0"]
        command += ["--graceful-timeout", "1", "--no-control-socket", *arguments]
        environment = clean_environment(api_keys=API_KEY) | {"REDIS_URL": redis_url, **variables}
        super().__init__(command, Path(folder) / "gunicorn.log", environment, folder)

    @property
    def url(self):
        return re.search(r"Listening at: (\S+)", self.output())[1]

    def is_ready(self):
        return "Booting worker" in self.output()

    def client(self, prefix=""):
        headers = {"Authorization": f"Bearer {API_KEY}"}
        return httpx.Client(
            base_url=self.url + prefix, headers=headers, timeout=40, trust_env=False
        )
