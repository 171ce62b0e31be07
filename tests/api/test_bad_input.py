"""Bad input gets a problem document that names the cause, and changes nothing."""

import json

import pytest

from tests.support.clients import BOT, HUMAN, OPEN, OPERATOR
from tests.support.tables import DRAW, ask

NEW_GAME = {"game": "go_fish", "seats": [HUMAN, BOT]}
KIB = 1024


def everything_in(redis):
    return {key: redis.dump(key) for key in redis.keys("*") if b":limit:" not in key}


@pytest.fixture
def posts(api):
    """Every route that takes a body, each with a caller who may use it."""
    game, finished = api.go_fish(HUMAN, OPEN), api.go_fish()
    finished.abort()
    return [
        lambda body, **more: api.post("/v1/games", body, **more),
        lambda body, **more: api.post("/v1/join", body, **more),
        lambda body, **more: game.post(0, "/start", body, **more),
        lambda body, **more: game.post(0, "/moves", body, **more),
        lambda body, **more: game.post(OPERATOR, "/seats/0/token", body, **more),
        lambda body, **more: game.post(OPERATOR, "/abort", body, **more),
        lambda body, **more: finished.post(0, "/rematch", body, **more),
    ]


BAD_BODIES = {
    (400, "malformed_json"): [
        b"{",
        b"{'type': 'draw'}",
        b'{"type": "draw"} trailing',
        b'{"name": NaN}',
        b'{"name": 1e999}',
        b'{"name": "\xff"}',
        rb'{"name": "\ud800"}',
        "{}".encode("utf-16"),
        b"[" * 60_000,
        b"[" * 30_000 + b"]" * 30_000,
        b'{"a":' * 500 + b"1" + b"}" * 500,
    ],
    (413, "body_too_large"): [b"{}".ljust(64 * KIB + 1), b"x" * 1024 * KIB],
    (422, "invalid_request"): [
        b"null",
        b"[]",
        b"7",
        b'"draw"',
        b'{"colour": "red"}',
        b'{"_schema": {"_schema": 1}}',
        b'{"": 18446744073709551616}',
        b'{"type": [], "game": {}}',
    ],
}


@pytest.mark.parametrize("refusal", BAD_BODIES, ids=lambda refusal: refusal[1])
def test_every_route_refuses_a_bad_body(posts, redis, refusal):
    before = everything_in(redis)
    for post in posts:
        for body in BAD_BODIES[refusal]:
            assert post(body).refusal == post(body, key="k").refusal == refusal, body[:40]
    assert everything_in(redis) == before


@pytest.mark.parametrize("media_type", ["text/plain", "application/x-www-form-urlencoded", ""])
def test_a_body_must_say_that_it_is_json(posts, media_type):
    for post in posts:
        answer = post({}, headers={"Content-Type": media_type})
        assert answer.refusal == (415, "unsupported_media_type")


@pytest.mark.parametrize("key", ["", "k" * 129])
def test_an_idempotency_key_has_1_to_128_characters(posts, key):
    for post in posts:
        assert post({}, key=key).pointers == ["/Idempotency-Key"]


def test_a_body_of_exactly_64_kib_with_a_charset_is_read(api):
    body = json.dumps(NEW_GAME).encode().ljust(64 * KIB)
    headers = {"Content-Type": "application/json; charset=UTF-8"}
    assert api.post("/v1/games", body, headers=headers).status == 201


BAD_SETTINGS = [
    ({"game": "poker"}, "/game"),
    ({"seats": [HUMAN]}, "/seats"),
    ({"seats": [BOT] * 7}, "/seats"),
    ({"seats": "two"}, "/seats"),
    ({"seats": [HUMAN, None]}, "/seats/1"),
    ({"seats": [HUMAN, {"kind": "cat"}]}, "/seats/1/kind"),
    ({"seats": [HUMAN, {**BOT, "level": "expert"}]}, "/seats/1/level"),
    ({"seats": [{**HUMAN, "level": "hard"}, BOT]}, "/seats/0/level"),
    ({"seats": [{**HUMAN, "name": "n" * 65}, BOT]}, "/seats/0/name"),
    ({"seats": [{**HUMAN, "name": 7}, BOT]}, "/seats/0/name"),
    ({"seats": [{**HUMAN, "player_id": "p" * 129}, BOT]}, "/seats/0/player_id"),
    ({"seats": [{**HUMAN, "player_id": "u-17"}] * 2}, "/seats/1/player_id"),
    ({"preset": "casino"}, "/preset"),
    ({"options": []}, "/options"),
    ({"options": {"hand_size": 9}}, "/options/hand_size"),
    ({"options": {"hand_size": True}}, "/options/hand_size"),
    ({"options": {"lucky_draw": 1}}, "/options/lucky_draw"),
    ({"options": {"a/b~c": 1}}, "/options/a~1b~0c"),
    ({"game": "hand_and_foot", "options": {"teams": True}}, "/options/teams"),
    (
        {"game": "hand_and_foot", "options": {"card_points": {"RED_3": -1}}},
        "/options/card_points/RED_3",
    ),
    ({"game": "go_fish", "preset": "classic"}, "/preset"),
    *(({"turn_seconds": it}, "/turn_seconds") for it in (0, 2_592_001, 1.9, "60", True, 10**30)),
    *(({"bot_delay_ms": it}, "/bot_delay_ms") for it in (-1, 60_001, None)),
    *(({"hints": it}, "/hints") for it in (0, "false")),
    *(({"metadata": it}, "/metadata") for it in ([], {"note": "m" * 4 * KIB})),
    ({"stacked_decks": ["AS"]}, "/stacked_decks/0"),
    ({"stacked_decks": [["AS", "AS"]]}, "/stacked_decks/0"),
    ({"stacked_decks": [["JOKER"]]}, "/stacked_decks/0"),
    ({"stacked_decks": [["AS", "1S"]]}, "/stacked_decks/0/1"),
    ({"stacked_decks": [["AS"], ["AS"]]}, "/stacked_decks"),
    ({"colour": "red"}, "/colour"),
]


def test_a_bad_setting_is_pointed_at(api, redis):
    for settings, pointer in BAD_SETTINGS:
        assert api.post("/v1/games", NEW_GAME | settings).pointers == [pointer], settings
    assert everything_in(redis) == {}


BAD_MOVES = [
    ({}, "/type"),
    (ask("7"), "/type"),
    ({**DRAW, "seat": 1}, "/seat"),
    *(({**DRAW, "expected_version": it}, "/expected_version") for it in ("1", 1.5, True, None, -1)),
    ({"type": "discard"}, "/card"),
    *(({"type": "discard", "card": it}, "/card") for it in ("kh", 4, ["4C"], {}, None)),
    ({"type": "meld", "melds": []}, "/melds"),
    ({"type": "meld", "melds": [7]}, "/melds/0"),
    ({"type": "meld", "melds": [{"rank": "K", "cards": []}]}, "/melds/0/cards"),
    ({"type": "meld", "melds": [{"rank": "K", "cards": ["KH"] * 5000}]}, "/melds/0/cards"),
    ({"type": "meld", "melds": [{"rank": "1", "cards": ["KH"]}]}, "/melds/0/rank"),
    ({"type": "take_train", "count": 1.9}, "/count"),
    ({"type": "undo", "scope": "game"}, "/scope"),
]


def test_a_bad_field_of_a_move_is_pointed_at(api):
    game = api.hand_and_foot()
    for move, pointer in BAD_MOVES:
        assert game.move(0, move).pointers == [pointer], move
    assert game.view()["version"] == 1


def test_a_card_that_does_not_exist_is_named_and_the_notation_shown(api):
    detail = api.hand_and_foot().move(0, {"type": "discard", "card": "11X"}).json["detail"]
    assert all(word in detail for word in ("11X", "10H", "JOKER"))


def test_a_refusal_stays_short_however_much_is_wrong(api):
    many, long = {f"field{number}": 0 for number in range(3000)}, {"f" * 60_000: 0}
    for settings in (many, long, {"options": long}, {"stacked_decks": [["c" * 100] * 400]}):
        answer = api.post("/v1/games", NEW_GAME | settings)
        assert answer.status == 422
        assert len(answer.body) < 8 * KIB


def test_a_bad_query_is_pointed_at(api):
    game = api.go_fish()
    bad = {
        game.path: {"at": ("0", "2", "x", "1.0", "9" * 5000), "seat": ("-1", "")},
        f"{game.path}/events": {
            "after": ("-1", "x"),
            "limit": ("0", "1001"),
            "wait": ("-1", "31", "nan", "inf"),
        },
        f"{game.path}/feed": {"after": ("-1", "x")},
        "/v1/games": {"status": ("over",), "limit": ("0",), "cursor": ("x", "+", "")},
    }
    for path, parameters in bad.items():
        for name, values in parameters.items():
            for value in values:
                assert api.get(path, **{name: value}).pointers == [f"/{name}"]
    assert game.get(0, "/feed", headers={"Last-Event-ID": "x"}).pointers == ["/Last-Event-ID"]
    assert game.move(0, ask("7"), dry_run="perhaps").pointers == ["/dry_run"]
    assert game.view()["version"] == 1


def test_what_is_not_there_is_not_found(api):
    odd = ("nothing", "%00", "%FF", "%7Ba%7D*", "a" * 3000, "0a" + "a" * 22)
    paths = [f"/v1/{kind}/{name}" for kind in ("games", "invites") for name in odd]
    for path in ("/v2/games", "/v1/games/", "/v1//rules", *paths):
        assert api.get(path).refusal == (404, "not_found"), path


def test_a_wrong_method_is_told_the_right_ones(api):
    answer = api.request("PUT", "/v1/games")
    assert answer.refusal == (405, "method_not_allowed")
    assert answer.headers["Allow"] == "GET, HEAD, OPTIONS, POST"


def test_names_of_any_script_come_back_unchanged(api):
    names = ["李小龍", "ليلى", "🂡" * 64, " e\u0301 ", "<b>\"'&\\", "a\x00\n\x1b[0m\u2028"]
    game = api.go_fish(*({**HUMAN, "name": name} for name in names[:-1]), OPEN)
    game.join(names[-1]).ok()
    game.abort()
    assert [seat["name"] for seat in game.view(0)["seats"]] == game.record()["names"] == names
