"""Today's server, started on the Redis that each release left."""

from pathlib import Path
from typing import NamedTuple

import httpx
import pytest
import yaml
from jsonschema import Draft202012Validator
from redis import Redis

from cardledger.domain.ledger.verify import verify
from tests.compatibility import releases
from tests.compatibility.dump import load
from tests.compatibility.reads import as_known_to, read_again
from tests.support.playing import bearer, ok, play_to_the_end
from tests.support.processes import Cardledger, RedisServer, Server, eventually
from tests.support.receiver import SECRET, Receiver

pytestmark = pytest.mark.xdist_group("compatibility")

# The games are years old, and would otherwise be abandoned as soon as a worker saw them.
AGELESS = {"idle_days": 100_000, "waiting_days": 100_000}
GAMES = ("go_fish", "hand_and_foot")


class Upgraded(NamedTuple):
    client: httpx.Client
    games: dict
    # Pairs of what the release said, and what today's server said before any game moved on.
    reads: list
    repeats: list
    spec: dict
    receiver: Receiver
    release: Path


@pytest.fixture(scope="module", params=sorted(releases.FOLDER.iterdir()), ids=lambda f: f.name)
def upgraded(request, tmp_path_factory):
    release, folder = request.param, tmp_path_factory.mktemp("upgraded")
    saved = releases.read(release / "games.json.gz")
    with RedisServer(folder) as redis, Receiver() as receiver:
        with Redis.from_url(redis.url) as connection:
            load(connection, releases.read(release / "redis.json.gz"))
        settings = {"redis_url": redis.url, "rate_limit": "off", **AGELESS}
        with (
            Server(folder, bot_workers=0, api_keys=releases.API_KEY, **settings) as server,
            server.client(releases.API_KEY) as client,
        ):
            reads = list(read_again(client, saved))
            repeats = [
                (sent, client.post(sent["path"], content=sent["body"], headers=as_json(sent)))
                for game in saved["games"].values()
                for sent in game.get("requests", ())
            ]
            hooks = {"webhook_url": receiver.url, "webhook_secret": SECRET}
            with Cardledger(tmp_path_factory.mktemp("worker"), "worker", **hooks, **settings):
                spec = releases.read(release / "openapi.json.gz")
                yield Upgraded(client, saved["games"], reads, repeats, spec, receiver, release)


def as_json(sent):
    return {**sent["headers"], "Content-Type": "application/json"}


def require_fit(spec, component, value):
    schema = {"$ref": f"#/components/schemas/{component}", "components": spec["components"]}
    Draft202012Validator(schema).validate(value)


def test_every_caller_is_shown_all_that_it_was_shown_before(upgraded):
    assert upgraded.reads
    for old, new in upgraded.reads:
        assert as_known_to(old, new) == old


def test_a_request_from_before_the_upgrade_is_still_known_as_a_repeat(upgraded):
    assert any("entry" in sent["reply"] for sent, _ in upgraded.repeats)
    for sent, response in upgraded.repeats:
        old = {name: value for name, value in sent["reply"].items() if name != "view"}
        assert as_known_to(old, ok(response)) == old
        assert response.headers["Idempotent-Replayed"] == "true"


@pytest.mark.parametrize("name", GAMES)
def test_a_revoked_token_stays_revoked(upgraded, name):
    game = upgraded.games[f"{name}-mid_turn"]
    reply = upgraded.client.get(f"/v1/games/{game['id']}", headers=bearer(game["revoked_token"]))
    assert reply.status_code == 401


@pytest.mark.parametrize("name", GAMES)
def test_a_finished_game_keeps_its_seal_or_stays_without_and_the_keys_stay(upgraded, name):
    old = releases.read(upgraded.release / f"records/{name}-finished.json.gz")
    assert ok(upgraded.client.get(f"/v1/games/{old['id']}/record")).get("seal") == old.get("seal")
    if "seal" in old:
        keys = releases.read(upgraded.release / "keys.json.gz")
        assert as_known_to(keys, ok(upgraded.client.get("/v1/keys"))) == keys


def test_a_webhook_that_was_due_is_delivered(upgraded):
    game_id = upgraded.games["go_fish-bots_turn"]["id"]
    eventually(
        lambda: "game.started" in [d.verified()["type"] for d in upgraded.receiver.about(game_id)]
    )


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("scene", ["waiting", "mid_turn", "bots_turn", "finished"])
def test_a_game_plays_on_to_an_end_that_verifies(upgraded, name, scene):
    client, game = upgraded.client, upgraded.games[f"{name}-{scene}"]
    url, tokens, before = f"/v1/games/{game['id']}", game["seat_tokens"], game["reads"][0]["view"]
    if scene == "waiting":
        seated = ok(client.post("/v1/join", json={"invite_code": game["invite_code"], "name": "Z"}))
        tokens = [*tokens[:2], seated["token"]]
    if (name, scene) == ("hand_and_foot", "mid_turn"):
        undo = ok(client.post(f"{url}/moves", json={"type": "undo"}, headers=bearer(tokens[0])))
        assert undo["entry"]["events"] == [{"type": "undone", "seqs": [before["version"]]}]
        assert undo["view"]["table"]["sides"][0]["melds"] == []

    view = play_to_the_end(client, game["id"], tokens)
    assert view["result"]["reason"] not in ("abandoned", "aborted")
    record = ok(client.get(f"{url}/record"))
    verdict = verify(record, head=before["head"], commitment=before["commitment"], bots=True)
    assert (verdict.reason, verdict.head_seq) == (None, before["version"])
    # Only what the release itself played may go unchecked.
    assert all(max(seqs) <= before["version"] for seqs in verdict.bots.unchecked.values())
    last_page = ok(client.get(f"{url}/events", params={"after": view["version"] - 10}))
    require_fit(upgraded.spec, "EntryPage", last_page)


def since_0_2_0(upgraded, title):
    if upgraded.release.name == "0.1.0":
        pytest.skip("0.1.0 could not store it.")
    return upgraded.games[title]


def test_a_replaced_invite_a_removal_and_a_reserved_seat_still_hold(upgraded):
    game, client = since_0_2_0(upgraded, "go_fish-hosted"), upgraded.client

    def join(code):
        body = {"invite_code": game[code]}
        return client.post("/v1/join", json=body, headers=bearer(game["player_token"]))

    removed = client.get(f"/v1/games/{game['id']}", headers=bearer(game["revoked_token"]))
    assert (removed.status_code, join("replaced_code").status_code) == (401, 404)
    assert ok(join("invite_code"))["view"]["seats"][1]["name"] == "Bo"


def test_bots_still_fill_a_table(upgraded):
    url = f"/v1/games/{since_0_2_0(upgraded, 'go_fish-filling')['id']}"
    eventually(lambda: ok(upgraded.client.get(url))["seats"][1]["kind"] == "bot")


def test_an_offer_of_a_rematch_stands_and_so_does_a_commitment_to_one(upgraded):
    def rematch(game, seat, **body):
        token = bearer(game["seat_tokens"][seat])
        return ok(upgraded.client.post(f"/v1/games/{game['id']}/rematch", json=body, headers=token))

    offered = since_0_2_0(upgraded, "go_fish-offered_again")
    view = rematch(offered, 1)["view"]
    assert (view["id"], view["status"], view["pool"]) == (offered["offer"], "playing", "club")
    finished = upgraded.games["go_fish-finished"]
    promised = finished["rematch_commitment"]
    assert rematch(finished, 0, commitment=promised)["view"]["commitment"] == promised


def test_a_question_to_a_partner_can_still_be_answered(upgraded):
    game = since_0_2_0(upgraded, "hand_and_foot-awaiting_answer")
    url, partner = f"/v1/games/{game['id']}/moves", bearer(game["seat_tokens"][2])
    reply = ok(upgraded.client.post(url, json={"type": "answer", "yes": True}, headers=partner))
    assert (reply["view"]["turn"], reply["view"]["table"]["permission"]) == (0, "given")


def test_todays_api_has_every_operation_and_takes_every_new_game_of_the_release(upgraded):
    client, spec = upgraded.client, upgraded.spec
    today = yaml.load(client.get("/openapi.yaml").text, yaml.CSafeLoader)["paths"]
    for path, methods in spec["paths"].items():
        for method, operation in methods.items():
            assert today[path][method]["operationId"] == operation["operationId"]
    schemas = spec["components"]["schemas"]
    for member in schemas["NewGame"]["oneOf"]:
        [example] = schemas[member["$ref"].rpartition("/")[2]]["examples"]
        require_fit(spec, "CreatedGame", ok(client.post("/v1/games", json=example)))
    require_fit(spec, "Rules", ok(client.get("/v1/rules")))
    require_fit(spec, "GamePage", ok(client.get("/v1/games")))
