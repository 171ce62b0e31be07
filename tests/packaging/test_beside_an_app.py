"""Installed beside an app that has its own `domain`, `service` and `workers`."""

import shutil
import subprocess
import sysconfig

import pytest

from tests.clients.shell import ROOT, run
from tests.support.playing import ADA, BOT, create, play_to_the_end
from tests.support.plugins import EXAMPLE
from tests.support.processes import Server, clean_environment

pytestmark = pytest.mark.xdist_group("packaging")

THEIRS = ("domain", "service", "workers")
PROGRAM = """
import sys, cardledger, domain, service, workers
game = cardledger.new_game(sys.argv[1], players=3)
while game.result is None:
    game.play(game.turn, game.hint())
assert cardledger.verify(game.record()).holds
assert cardledger.__file__.startswith(sys.prefix)
print(domain.OWNER, service.OWNER, workers.OWNER)
"""


@pytest.fixture
def app_folder(tmp_path):
    for name in THEIRS:
        (tmp_path / "app" / name).mkdir(parents=True)
        (tmp_path / "app" / name / "__init__.py").write_text("OWNER = 'theirs'")
    return tmp_path / "app"


@pytest.fixture(scope="module")
def from_git(tmp_path_factory):
    """An environment with cardledger from a git URL, and Crazy Eights from its folder."""
    folder = tmp_path_factory.mktemp("git")
    for name in ("cardledger", *THEIRS):
        shutil.copytree(ROOT / name, folder / "repository" / name, symlinks=True)
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, folder / "repository")
    run(
        f"""exec 2>&1
        git -C repository init -q && git -C repository add .
        git -C repository -c user.name=test -c user.email=test@localhost commit -qm All
        python -m venv --without-pip venv
        pip --python venv/bin/python install -q --no-deps git+file://{folder}/repository {EXAMPLE}
        """,
        folder,
        PYTHONPATH="",
    )
    # A folder that a .pth file names gives its packages, but not its own .pth files.
    [site_packages] = folder.glob("venv/lib/*/site-packages")
    (site_packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return folder / "venv"


def output_of(venv, folder, *arguments):
    environment = clean_environment() | {"PYTHONPATH": ""}
    python = [venv / "bin/python", *arguments]
    return subprocess.check_output(python, cwd=folder, env=environment, text=True)


@pytest.mark.parametrize(("venv", "game"), [("installed", "go_fish"), ("from_git", "crazy_eights")])
def test_the_library_and_the_server_play_a_game(request, app_folder, venv, game):
    venv = request.getfixturevalue(venv)
    assert output_of(venv, app_folder, "-c", PROGRAM, game) == "theirs theirs theirs\n"
    server = Server(app_folder, program=[venv / "bin/python", "-m", "cardledger"])
    server.environment["PYTHONPATH"] = str(app_folder)
    with server, server.client() as client:
        created = create(client, game, [ADA, BOT])
        assert play_to_the_end(client, created["id"], created["seat_tokens"])["result"]


def test_where_an_app_has_no_such_packages_the_old_names_are_ours(installed, tmp_path):
    program = "from domain.games import GAMES as old; import cardledger.domain.games as new"
    assert output_of(installed, tmp_path, "-c", f"{program}; print(old is new.GAMES)") == "True\n"
