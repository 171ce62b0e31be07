"""Export and import on a data folder, with its server running and without."""

import subprocess
import sys

import orjson
from redis import Redis

from cardledger.service.store import keys
from cardledger.serving.private_redis import answers, private_url
from tests.audit.records import servers_record
from tests.support.playing import ADA, BOT, SHORT, bearer, create, ok, play_to_the_end
from tests.support.processes import Server, clean_environment, eventually, free_port

CARDLEDGER = [sys.executable, "-m", "cardledger"]


def run_apart(*arguments):
    """In a process of its own, which keeps the folder's lock until it ends."""
    return subprocess.check_output([*CARDLEDGER, *arguments], env=clean_environment(), text=True)


def all_that_is_served(client, game_id):
    url = f"/v1/games/{game_id}"
    record = ok(client.get(f"{url}/record"))
    seqs = [entry["seq"] for entry in record["entries"]]
    undos = [entry["seq"] for entry in record["entries"] if entry["events"][0]["type"] == "undone"]
    moments = [*seqs[::25], *(seq - back for seq in undos[:3] for back in (0, 1)), seqs[-1]]
    return {
        "record": record,
        "log": ok(client.get(f"{url}/events", params={"limit": 1000})),
        "views": [ok(client.get(url, params={"at": at, "seat": 0})) for at in moments],
    }


def test_games_that_are_exported_deleted_and_imported_are_served_as_before(
    run, tmp_path, monkeypatch
):
    folder, data_dir = tmp_path / "records", tmp_path / "data"
    with Server(tmp_path, rate_limit="off") as server, server.client() as client:
        games = [create(client, game, [ADA, BOT]) for game in SHORT]
        for game in games:
            play_to_the_end(client, game["id"], game["seat_tokens"])
        # Random play need not undo anything, so this game is sure to.
        games.append(undone_and_aborted(client))
        live = create(client, "go_fish", [ADA, ADA])
        served = [all_that_is_served(client, game["id"]) for game in games]
        listing = ok(client.get("/v1/games?status=finished"))

        assert run("export", folder, "--data-dir", data_dir).output == "3 games: exported 3.\n"
        files = [folder / f"{game['id']}.json" for game in games]
        assert [orjson.loads(file.read_bytes()) for file in files] == [s["record"] for s in served]
        for game in (*games, live):
            client.delete(f"/v1/games/{game['id']}").raise_for_status()

        # This server delivers no webhooks, so one that the import marked as due would stay marked.
        monkeypatch.setenv("CARDLEDGER_WEBHOOK_URL", f"http://127.0.0.1:{free_port()}")
        monkeypatch.setenv("CARDLEDGER_WEBHOOK_SECRET", "A" * 32)
        assert run("import", folder, "--data-dir", data_dir).output == "3 files: imported 3.\n"
        with Redis.from_url(private_url(data_dir)) as redis:
            assert redis.keys("*:due:*") == []
            assert redis.llen(keys.own("undone", games[2]["id"])) == 1

        assert [all_that_is_served(client, game["id"]) for game in games] == served
        assert ok(client.get("/v1/games?status=finished")) == ok(client.get("/v1/games")) == listing
        url, old_token = f"/v1/games/{games[0]['id']}", games[0]["seat_tokens"][0]
        assert client.get(url, headers=bearer(old_token)).status_code == 401
        new_token = ok(client.post(f"{url}/seats/0/token", json={}))["token"]
        assert ok(client.get(url, headers=bearer(new_token)))["you"] == 0

    files[0].unlink()
    with_no_server = run_apart("export", folder, "--data-dir", data_dir)
    assert with_no_server == "3 games: exported 1, already there 2.\n"


def undone_and_aborted(client):
    game = create(client, "hand_and_foot", [ADA, ADA], stacked_decks=[["KC", "KD", "KH"] * 2])
    url, seat = f"/v1/games/{game['id']}", bearer(game["seat_tokens"][0])
    view = ok(client.post(f"{url}/moves", json={"type": "draw"}, headers=seat))["view"]
    meld = next(move for move in view["legal_moves"] if move["type"] == "meld")
    for move in (meld, {"type": "undo"}):
        ok(client.post(f"{url}/moves", json=move, headers=seat))
    ok(client.post(f"{url}/abort", json={}))
    return game


def test_a_stopped_import_keeps_what_it_stored_and_stops_its_redis(write, tmp_path):
    data_dir, record = tmp_path / "data", servers_record()
    url = private_url(data_dir)
    arguments = ["import", write(record), "-", "--data-dir", data_dir]
    with subprocess.Popen(
        [*CARDLEDGER, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=clean_environment(),
    ) as process:
        eventually(lambda: answers(url))
        with Redis.from_url(url) as redis:
            eventually(lambda: redis.exists(keys.own("log", record["id"])))
        process.terminate()
        assert process.wait(30) == 130
    assert not answers(url)
    assert run_apart("export", tmp_path / "out", "--data-dir", data_dir) == "1 game: exported 1.\n"
