"""docker-compose.yml without Docker: its settings are read, and its commands run on loopback."""

import json
import os
import re
import signal
import subprocess

import httpx
import psycopg
import pytest
import yaml
from redis import Redis

from tests.clients.shell import ROOT
from tests.support.playing import ADA, BOT, bearer, create, ok, play_to_the_end
from tests.support.processes import Process, eventually, free_port

pytestmark = pytest.mark.xdist_group("packaging")

COMPOSE = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
SERVICES = COMPOSE["services"]
IMAGE = dict(
    re.findall(r"^(USER|ENTRYPOINT) (.+)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
)
API_KEY = "the-key-in-the-env-file"


def test_nothing_runs_as_root():
    assert int(IMAGE["USER"]) > 0
    assert {name: it.get("user") for name, it in SERVICES.items()} == {
        "redis": "redis",
        "postgres": "postgres",
        "api": None,
        "worker": None,
    }


@pytest.mark.parametrize(
    ("name", "volume", "folder"),
    [("redis", "games", "/data"), ("postgres", "history", "/var/lib/postgresql/data")],
)
def test_each_store_is_out_of_reach_and_keeps_its_files_on_a_volume(name, volume, folder):
    store = SERVICES[name]
    assert "ports" not in store
    assert [COMPOSE["networks"][name]["internal"] for name in store["networks"]] == [True]
    assert store["volumes"] == [f"{volume}:{folder}"]
    assert volume in COMPOSE["volumes"]


@pytest.mark.parametrize("name", ["api", "worker"])
def test_no_secret_has_a_default(name):
    variables = SERVICES[name]["environment"]
    assert variables.keys() == {
        "CARDLEDGER_REDIS_URL",
        "CARDLEDGER_DATABASE_URL",
        "CARDLEDGER_API_KEYS",
    }
    assert variables["CARDLEDGER_API_KEYS"].startswith("${CARDLEDGER_API_KEYS:?")


@pytest.mark.parametrize("name", ["api", "worker"])
def test_no_setting_in_the_env_file_is_overridden(name):
    for variable, text in SERVICES[name]["environment"].items():
        assert re.fullmatch(rf"\$\{{{variable}:[-?].+\}}", text)


@pytest.mark.parametrize("name", SERVICES)
def test_logs_are_rotated(name):
    assert SERVICES[name]["logging"]["options"].keys() == {"max-size", "max-file"}


class Container(Process):
    """A service's own command, variables and health check, with only its addresses changed."""

    def __init__(self, name, folder, venv, ports):
        def local(text):
            text = re.sub(r"\$\{CARDLEDGER_API_KEYS:.*", API_KEY, text)
            text = re.sub(r"\$\{\w+:-(.*)\}", r"\1", text)
            text = text.replace("0.0.0.0", "127.0.0.1").replace("//redis:", "//127.0.0.1:")
            text = text.replace("@postgres:", "@127.0.0.1:")
            return re.sub("6379|8000|5432", lambda port: str(ports[port[0]]), text)

        service = SERVICES[name]
        command = list(map(local, service["command"]))
        if "build" in service:
            command = [*json.loads(IMAGE["ENTRYPOINT"]), *command]
        else:
            command += ["--bind", "127.0.0.1", "--port", ports["6379"]]
        environment = {name: local(text) for name, text in service.get("environment", {}).items()}
        environment["PATH"] = os.pathsep.join([str(venv / "bin"), os.environ["PATH"]])
        form, *check = map(local, service["healthcheck"]["test"])
        self._check = check if form == "CMD" else ["sh", "-c", *check]
        (folder / name).mkdir()
        super().__init__(command, folder / name / "output.log", environment, folder / name)

    def is_healthy(self):
        checked = subprocess.run(
            self._check, env=self.environment, cwd=self.cwd, capture_output=True, timeout=60
        )
        return checked.returncode == 0

    def is_ready(self):
        return bool(re.search("Ctrl-C stops it|eady to accept connections", self.output()))


def test_the_services_play_a_game_together_and_their_health_checks_tell_the_truth(
    installed, tmp_path, postgres
):
    ports = {"6379": free_port(), "8000": free_port(), "5432": postgres.port}
    # As the image does, from POSTGRES_USER.
    with psycopg.connect(postgres.url(), autocommit=True) as connection:
        connection.execute(
            f"CREATE DATABASE {SERVICES['postgres']['environment']['POSTGRES_USER']}"
        )
    redis, api, worker = (
        Container(name, tmp_path, installed, ports) for name in ("redis", "api", "worker")
    )
    url = f"http://127.0.0.1:{ports['8000']}"
    client = httpx.Client(base_url=url, headers=bearer(API_KEY), timeout=40, trust_env=False)
    with redis, api, client:
        assert (redis.is_healthy(), api.is_healthy(), worker.is_healthy()) == (True, True, False)
        assert "Set it to" not in api.output(), "Redis is not durable"
        assert httpx.get(f"{url}/v1/games", trust_env=False).status_code == 401
        game = create(client, "go_fish", [BOT, ADA])
        with worker:
            eventually(worker.is_healthy)
            head = play_to_the_end(client, game["id"], game["seat_tokens"])["head"]
            eventually(lambda: "games_archived_total 1.0" in client.get("/metrics").text)
            # The worker's registration expires in a long outage.
            with Redis(port=ports["6379"], host="127.0.0.1") as storage:
                storage.delete(*storage.keys("rq:worker*"))
            eventually(worker.is_healthy)
            assert worker.stop() == 0

        redis.stop(signal.SIGKILL)
        assert (redis.is_healthy(), api.is_healthy()) == (False, False)
        redis.start()
        eventually(api.is_healthy)
        assert ok(client.get(f"/v1/games/{game['id']}"))["head"] == head
        assert api.stop() == 0
