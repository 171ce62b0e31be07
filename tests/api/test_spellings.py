"""Two ways to write one thing mean the same: keys in quotes, and whole numbers with a fraction."""

import json
import uuid

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.service.api import idempotency
from tests.support.clients import HUMAN, OPEN, OPERATOR
from tests.support.tables import ask

NEW_GAME = {"game": "go_fish", "seats": [HUMAN, HUMAN]}


@pytest.mark.parametrize(
    ("first", "second"),
    [("k", '"k"'), ('"k"', "k"), ('a"b\\c', r'"a\"b\\c"'), ("k" * 128, f'"{"k" * 128}"')],
)
def test_a_quoted_key_is_the_bare_key(api, first, second):
    game = api.go_fish()
    assert not game.move(0, ask("7"), key=first).replayed
    assert game.move(0, ask("7"), key=second).replayed
    created = [api.post("/v1/games", NEW_GAME, key=key).ok()["id"] for key in (first, second)]
    assert created[0] == created[1]


@pytest.mark.parametrize("other", ['"k', 'k"', '""k""', r'"\k"'])
def test_stray_quotes_are_part_of_a_key(api, other):
    api.post("/v1/games", NEW_GAME, key="k").ok()
    answer = api.post("/v1/games", NEW_GAME, key=other)
    assert (answer.status, answer.replayed) == (201, False)


def test_a_guest_may_quote_its_uuid_and_nobody_may_quote_nothing(api):
    game, key = api.go_fish(HUMAN, OPEN), uuid.uuid4()
    assert game.join(key=f'"{key}"').ok()["token"] == game.join(key=str(key)).ok()["token"]
    assert game.move(0, ask("7"), key='""').pointers == ["/Idempotency-Key"]


def test_a_key_that_was_stored_with_its_quotes_is_still_known(api, monkeypatch):
    game = api.go_fish(HUMAN, OPEN)
    requests = (
        lambda: api.post("/v1/games", NEW_GAME, key='"create"'),
        lambda: game.join(by=game.credential(OPERATOR), key='"join"'),
        lambda: game.move(0, ask("7"), key='"move"'),
    )
    with monkeypatch.context() as released:
        released.setattr(idempotency, "key_in", lambda header, _caller: header)
        firsts = [request().ok() for request in requests]
    for request, first in zip(requests, firsts, strict=True):
        repeat = request()
        assert repeat.replayed
        assert {**repeat.json, "view": None} == {**first, "view": None}


def test_a_whole_number_with_a_fraction_is_stored_and_fingerprinted_as_an_integer(api):
    def new_game(number):
        options = {"packs": number(6), "minimums": [number(50)], "card_points": {"A": number(25)}}
        body = {**NEW_GAME, "game": "hand_and_foot", "turn_seconds": number(120)}
        return api.post("/v1/games", {**body, "options": options}, key="k")

    created = new_game(float)
    assert created.ok()["view"]["turn_seconds"] == 120
    json.loads(created.body, parse_float=pytest.fail)
    assert new_game(int).replayed


def test_a_move_may_have_such_numbers_too(api):
    game = api.go_fish()
    move = {"type": "ask", "rank": "7", "target": 1.0, "expected_version": 1.0}
    game.move(0, move, key="k").ok()
    assert game.move(0, {**move, "target": 1, "expected_version": 1}, key="k").replayed
    game.abort()
    assert verify(json.loads(game.get(0, "/record").body, parse_float=pytest.fail)).holds


@pytest.mark.parametrize("number", [120.5, 1e19, 1e300, -0.0, True, "120.0"])
def test_other_numbers_are_still_refused(api, number):
    answer = api.post("/v1/games", {**NEW_GAME, "turn_seconds": number}, key="k")
    assert answer.pointers == ["/turn_seconds"]


def test_metadata_keeps_its_fractions(api):
    game = api.go_fish(metadata={"stake": 2.0, "odds": [1.0, 1]})
    assert b'"metadata":{"stake":2.0,"odds":[1.0,1]}' in game.get(OPERATOR).body
