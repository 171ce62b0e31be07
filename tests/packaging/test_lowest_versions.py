"""The package on the lowest version of each dependency that pyproject.toml allows."""

import json
import socket
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.clients.shell import ROOT
from tests.deployment.calls import metric
from tests.support.playing import ADA, BOT, create, ok, play_to_the_end
from tests.support.processes import Server, clean_environment, eventually

pytestmark = [
    pytest.mark.xdist_group("packaging"),
    pytest.mark.skipif(sys.version_info >= (3, 12), reason="Old releases lack newer wheels."),
]

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]


def floors():
    found = {}
    for requirement in map(Requirement, PROJECT["dependencies"]):
        [floor] = [it.version for it in requirement.specifier if it.operator == ">="]
        found[requirement.name] = Version(floor)
    return found


def output_of(environment, *command, cwd):
    done = subprocess.run(command, env=environment, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def lowest(installed, tmp_path_factory):
    """A folder of the lowest versions, which PYTHONPATH puts before the pinned ones."""
    folder = tmp_path_factory.mktemp("lowest")
    environment = clean_environment() | {"PYTHONPATH": str(folder)}

    def in_use():
        script = "import sys, importlib.metadata as m; print(*map(m.version, sys.argv[1:]))"
        said = output_of(environment, installed / "bin/python", "-c", script, *floors(), cwd=folder)
        return dict(zip(floors(), map(Version, said.split()), strict=True))

    wanted = [f"{name}=={floor}" for name, floor in floors().items() - in_use().items()]
    install = ["install", "--no-deps", "--no-compile", "--only-binary=:all:", "--target", folder]
    output_of(environment, installed / "bin/pip", *install, *wanted, cwd=folder)
    assert in_use() == floors()
    output_of(environment, installed / "bin/pip", "check", cwd=folder)
    return folder


@pytest.fixture
def nobody():
    """An address that refuses connections."""
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{deaf.getsockname()[1]}/"


def test_they_give_the_same_spec_and_a_game_that_verifies(installed, lowest, nobody, tmp_path):
    program = installed / "bin/cardledger"
    server = Server(tmp_path, program=[program], webhook_url=nobody, webhook_secret="a" * 24)
    server.environment["PYTHONPATH"] = str(lowest)
    with server, server.client() as client:
        assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
        client.get("/docs").raise_for_status()
        game = create(client, "go_fish", [ADA, BOT])
        play_to_the_end(client, game["id"], game["seat_tokens"])
        record = ok(client.get(f"/v1/games/{game['id']}/record"))
        assert metric(client, "moves_total") > 0
        eventually(lambda: metric(client, "webhook_failures_total"))
    assert "Traceback" not in server.output()

    (tmp_path / "record.json").write_text(json.dumps(record))
    said = output_of(server.environment, program, "verify", "record.json", cwd=tmp_path)
    assert "record.json: holds." in said
