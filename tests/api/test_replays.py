"""Each round's last table, and the positions of a record that has no game here."""

import gzip
import json
from pathlib import Path
from random import Random

import pytest

from cardledger.domain.ledger.positions import ends_a_round
from cardledger.service.api import bodies
from cardledger.service.api.reading import LARGEST_BODY_BYTES, LARGEST_RECORD_BYTES
from cardledger.service.application import replays
from tests.support.clients import API_KEY, HUMAN, SPECTATOR

RECORDS = sorted((Path(__file__).parents[1] / "compatibility/releases").glob("*/records/*"))
SHORT_ROUNDS = {"packs": 2, "hand_size": 15, "foot_size": 15, "minimums": [30, 30]}


def replay(api, record, **more):
    return api.post("/v1/replays", {"record": record, **more})


@pytest.fixture
def two_rounds(api):
    game = api.create("hand_and_foot", {**HUMAN, "name": "Ada"}, HUMAN, options=SHORT_ROUNDS)
    game.play_out(Random(1))
    return game


def test_a_rounds_last_table_is_the_one_that_was_scored(two_rounds):
    game = two_rounds
    [entry] = filter(ends_a_round, game.record()["entries"])
    [scored] = (event for event in entry["events"] if event["type"] == "round_scored")
    at = entry["seq"]
    for seat, sheet in enumerate(scored["sides"]):
        view = game.view(seat, at=at, before_deal="true")
        table = view["table"]
        assert (view["version"], view["turn"], view["legal_moves"]) == (at, None, [])
        assert (table["round"], len(table["rounds"])) == (1, 1)
        assert table["sides"][seat]["melded_points"] == sheet["melded_points"] > 0
        assert table["train"][-1] == entry["move"]["card"]
    assert game.view(SPECTATOR, at=at, before_deal="true")["table"]["hand"] is None

    dealt = game.get(0, at=at)
    assert dealt.json["table"]["round"] == 2
    cached = {"If-None-Match": dealt.headers["ETag"]}
    assert game.get(0, at=at, before_deal="true", headers=cached).status == 200
    for other in ({"at": 1}, {"at": at - 1}, {}):
        assert game.get(0, before_deal="true", **other).pointers == ["/before_deal"]


def test_a_records_pages_hold_its_games_views_and_nothing_is_stored(
    api, redis, two_rounds, monkeypatch
):
    game, record = two_rounds, two_rounds.record()
    monkeypatch.setattr(replays, "POSITIONS_IN_A_PAGE", 40)
    stored = {key: redis.dump(key) for key in redis.keys("*}*") if b"uptime" not in key}
    pages = [replay(api, record, after=n).ok() for n in range(0, len(record["entries"]), 40)]
    assert {key: redis.dump(key) for key in redis.keys("*}*") if b"uptime" not in key} == stored

    positions = [position for page in pages for position in page["positions"]]
    assert len(positions) == len(record["entries"]) + 1
    assert pages[0]["view"] == game.view(SPECTATOR)
    for place, position in enumerate(positions):
        view = position["view"]
        if position["before_deal"] or place % 10 == 0:
            asked = {"at": view["version"], "before_deal": position["before_deal"]}
            assert view == game.view(SPECTATOR, **asked)
            for seat, private in enumerate(position["private"]):
                assert view["table"] | private == game.view(seat, **asked)["table"]


@pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parts[-3]}-{path.name}")
def test_the_records_of_every_release_are_replayed(api, path):
    record = json.loads(gzip.decompress(path.read_bytes()))
    page = replay(api, record, after=len(record["entries"]) - 1).ok()
    assert [it["view"]["head"] for it in page["positions"]] == [record["entries"][-1]["hash"]]


def test_a_bad_or_huge_record_is_refused_with_its_fault(api):
    game = api.go_fish()
    game.abort()
    record = game.record()
    for change, words in (
        ({"format": "other"}, "unreadable. It is not a record"),
        ({"format_version": 9}, "Upgrade it"),
        ({"seed": "ab" * 32}, "false at entry 1"),
        ({"entries": record["entries"][:1]}, "incomplete at entry 2"),
    ):
        answer = replay(api, record | change)
        assert answer.refusal == (422, "invalid_record")
        assert words in answer.json["detail"]
    assert replay(api, []).pointers == ["/record"]

    named = replay(api, record | {"names": ["x" * (LARGEST_RECORD_BYTES // 2), 7]}).ok()
    assert [seat["name"] for seat in named["view"]["seats"]] == ["x" * 64, None]
    huge = replay(api, record | {"names": ["x" * LARGEST_RECORD_BYTES]})
    assert (huge.status, huge.json["detail"]) == (413, "The body is over 2,048 KiB.")
    assert "150,000 lists" in replay(api, record | {"names": [[]] * 150_000}).json["detail"]
    wide = replay(api, record, **dict.fromkeys(map(str, range(bodies.MOST_FIELDS)), 0))
    assert (wide.status, wide.json["detail"]) == (413, "The body has over 10,000 fields.")
    long = replay(api, record | {"entries": [record["entries"][0], [0] * 70_000]})
    assert (long.status, long.json["detail"]) == (413, "Entry 2 is over 128 KiB.")


def test_pages_of_large_positions_are_shorter_and_alike(api, two_rounds, monkeypatch):
    record = two_rounds.record()
    monkeypatch.setattr(replays, "PAGE_BYTES", 40_000)
    pages = [replay(api, record, after=after).ok()["positions"] for after in (0, 30)]
    [length] = {sum(not it["before_deal"] for it in page) for page in pages}
    assert 1 < length < 30
    assert all(len(json.dumps(page, separators=",:")) < 40_000 for page in pages)


def test_only_a_body_too_long_for_a_socket_gives_way_as_it_is_parsed(monkeypatch):
    pauses = []
    monkeypatch.setattr(bodies, "give_way", lambda: pauses.append(1))

    def parse(size):
        start = b'{"a":[[1.0]' + b",[]" * 40
        body = start + b",1" * ((size - len(start)) // 2 - 1) + b"]}"
        assert type(bodies.parse_json(body, "application/json")["a"][0][0]) is int

    parse(LARGEST_BODY_BYTES)
    assert not pauses
    parse(4 * LARGEST_BODY_BYTES)
    assert len(pauses) == 6


def test_a_process_replays_only_so_many_at_once(deployment, monkeypatch):
    monkeypatch.setattr(replays, "MOST_AT_ONCE", 1)
    api, meanwhile, check = deployment.web(), [], replays.check_entries

    def check_while_another_asks(*arguments):
        meanwhile.append(replay(api, {}).refusal)
        return check(*arguments)

    monkeypatch.setattr(replays, "check_entries", check_while_another_asks)
    assert [replay(api, {}).status for _ in range(2)] == [422, 422]
    assert meanwhile == [(503, "replay_unavailable")] * 2


def test_guests_need_the_setting_and_only_the_operator_has_no_limit(deployment):
    api = deployment.web(guests=True, review_limit=2)
    for by, last in ((None, 429), (api.player_token("ada"), 429), (API_KEY, 422)):
        statuses = [api.post("/v1/replays", {"record": {}}, by=by).status for _ in range(3)]
        assert statuses == [422, 422, last]
    assert deployment.web().post("/v1/replays", {"record": {}}, by=None).status == 401
