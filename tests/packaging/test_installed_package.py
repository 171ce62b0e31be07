"""The package as a user gets it: installed from a wheel, and run far from its source."""

import re
import subprocess
from pathlib import Path
from urllib.parse import urljoin

import pytest

from cardledger.domain.ledger.verify import verify
from tests.clients.shell import ROOT
from tests.support.playing import ADA, BOT, bearer, create, ok, play_to_the_end
from tests.support.processes import Server
from tests.support.sockets import opened

pytestmark = pytest.mark.xdist_group("packaging")

LINKED = ("domain", "service", "workers")


def test_the_wheel_holds_every_file_of_the_packages_and_all_under_cardledger(installed):
    [site_packages] = installed.glob("lib/*/site-packages")
    wanted = set()
    for folder in ("cardledger", *LINKED):
        ours = [path for path in (ROOT / folder).rglob("*") if path.is_file()]
        home = "" if folder == "cardledger" else "cardledger"
        wanted |= {Path(home, path.relative_to(ROOT)) for path in ours}
    found = {path.relative_to(site_packages) for path in (site_packages / "cardledger").rglob("*")}
    assert _sources(path for path in found if (site_packages / path).is_file()) == _sources(wanted)
    assert Path("cardledger/py.typed") in found
    assert not any((site_packages / name).exists() for name in LINKED)


def _sources(paths):
    # One is made by `npm run check`, and the other is installed at the top.
    elsewhere = ("openapi.d.ts", "cardledger.pth")
    return {it for it in paths if "__pycache__" not in it.parts and it.name not in elsewhere}


def test_the_pinned_versions_are_all_that_the_package_asks_for(installed):
    checked = subprocess.run([installed / "bin/pip", "check"], capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout


def test_it_plays_a_game_and_serves_its_pages_with_all_that_they_link_to(installed, tmp_path):
    server = Server(tmp_path, program=[installed / "bin/cardledger"])
    with server, server.client() as client:
        assert "Games are kept in" in server.output()
        game = create(client, "go_fish", [ADA, BOT])
        play_to_the_end(client, game["id"], game["seat_tokens"])
        assert verify(ok(client.get(f"/v1/games/{game['id']}/record"))).holds

        assert client.get("/openapi.yaml").text == (ROOT / "openapi.yaml").read_text()
        for path in ("/", "/docs"):
            page = client.get(path).raise_for_status()
            links = re.findall(r'(?:src|href)="([^":]+\.(?:js|css|svg))"', page.text)
            assert links
            for link in links:
                assert client.get(urljoin(path, link)).raise_for_status().content


def test_with_no_redis_on_path_it_says_so_and_still_has_bots_updates_and_hints(installed, tmp_path):
    server = Server(tmp_path, program=[installed / "bin/cardledger"])
    server.environment["PATH"] = str(installed / "bin")
    with server, server.client() as client:
        assert "will be LOST" in server.output()
        game = create(client, "go_fish", [ADA, BOT])
        url, seat = f"/v1/games/{game['id']}", bearer(game["seat_tokens"][0])
        with client.stream("GET", f"{url}/feed", headers=seat) as feed:
            hint = ok(client.get(f"{url}/hint", headers=seat))["move"]
            with opened(server.url, game["seat_tokens"][0]) as socket:
                socket.send("move", game_id=game["id"], key="first", move=hint)
                socket.next("update")
            last = play_to_the_end(client, game["id"], game["seat_tokens"])["version"]
            ids = (int(line[4:]) for line in feed.iter_lines() if line.startswith("id: "))
            assert [next(ids) for _ in range(last)] == list(range(1, last + 1))
        record = ok(client.get(f"{url}/record"))
    assert verify(record).holds
    assert "bot" in [entry["by"] for entry in record["entries"]]
    assert "Traceback" not in server.output()
