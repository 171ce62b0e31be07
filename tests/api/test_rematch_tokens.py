"""A seat's token leads to its seat in the rematch, so whatever ends one must end the other."""

import pytest

from cardledger.domain.ledger.verify import verify
from tests.support.clients import HUMAN, OPEN


@pytest.fixture
def old(api):
    game = api.go_fish()
    game.abort()
    return game


def issue(api, game, **body):
    return api.post(f"{game.path}/seats/0/token", body).ok()["token"]


def ask(api, game, token, **more):
    return api.post(f"{game.path}/rematch", {}, by=token, **more).ok()


def test_revoking_a_token_ends_the_rematch_tokens_that_it_led_to(api, old):
    new = old.rematch(0, 1)
    owner = ask(api, old, issue(api, old, revoke=True))
    assert new.get(0).status == 401
    assert len(new.get(owner["token"]).ok()["table"]["hand"]) > 0
    assert new.get(1).status == 200


def test_a_revocation_reaches_the_rematch_of_a_rematch(api, old):
    second = old.rematch(0, 1)
    second.abort()
    third = second.rematch(0, 1)
    issue(api, old, revoke=True)
    assert second.get(0).status == third.get(0).status == 401


def test_a_token_issued_before_its_seat_has_asked_works_in_the_rematch(api, old):
    ask(api, old, old.credential(1))
    seated = ask(api, old, issue(api, old, revoke=True))
    assert api.get(f"/v1/games/{seated['id']}", by=seated["token"]).ok()["you"] == 0


def test_the_rematch_is_told_of_a_token_issued_in_the_old_game(api, old):
    new = old.rematch(0, 1)
    issue(api, old)
    new.abort()
    record = new.record()
    assert record["entries"][-2]["events"] == [
        {"type": "token_issued", "seat": 0, "revoked": False}
    ]
    assert verify(record).holds


def test_an_old_token_does_not_get_round_a_revocation_in_the_rematch(api, old):
    new = old.rematch(0, 1)
    issue(api, new, revoke=True)
    again = ask(api, old, old.credential(0))
    assert again["view"]["table"]["hand"] is None
    assert new.get(again["token"]).status == 401


def test_asking_again_with_new_keys_stores_nothing_more(api, old, redis):
    def outcomes_after(keys):
        for key in keys:
            ask(api, old, old.credential(0), headers={"Idempotency-Key": key})
        return sum(redis.hlen(name) for name in redis.keys("*:receipts:*"))

    assert outcomes_after("a") == outcomes_after("bcdef")


def test_a_game_that_never_began_has_no_rematch(api):
    game = api.go_fish(HUMAN, OPEN)
    game.abort()
    assert game.post(0, "/rematch").refusal == (409, "game_not_started")
