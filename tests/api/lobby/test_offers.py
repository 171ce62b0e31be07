"""Withdrawing from a rematch, offering another, and its commitment."""

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.service.application import rematching
from tests.support.clients import HUMAN, OPERATOR
from tests.support.in_process import DAY


@pytest.fixture
def three(api):
    """A finished game of three people."""
    game = api.create("go_fish", {**HUMAN, "name": "Ada", "player_id": "ada"}, HUMAN, HUMAN)
    game.abort()
    return game


def commitment_of_next(game, seat=0):
    return game.post(seat, "/rematch/commitment").ok()["commitment"]


def test_one_who_withdrew_can_ask_again_and_gets_a_new_token(three):
    new = three.rematch(0, 1)
    new.leave(0, 0).ok()
    assert new.view()["seats"][0] == {"kind": "open", "name": "Ada", "player_id": "ada"}
    again = three.rematch(0, 2)
    assert (again.id, again.view(0)["status"]) == (new.id, "playing")
    assert new.get(0).status == 401
    again.abort()
    assert again.rematch(0).view(0)["you"] == 0
    assert verify(again.record()).holds


def test_one_who_withdrew_never_sees_the_cards_of_the_bot_in_their_seat(api, three):
    new, first = three.rematch(1), three.post(0, "/rematch", key="k").ok()
    new.leave(first["token"], 0).ok()
    later_tokens = [three.new_token(0) for _ in range(2)]
    repeats = [three.post(who, "/rematch", key="k").ok() for who in (0, *later_tokens)]
    assert repeats[0]["token"] == first["token"]
    assert new.post(1, "/start").ok()["seats"][0]["kind"] == "bot"
    repeats.append(three.post(0, "/rematch", key="k").ok())
    assert {(it["view"]["you"], new.get(it["token"]).status) for it in repeats} == {(None, 401)}
    assert three.post(0, "/rematch").refusal == (409, "game_full")
    assert new.get(api.player_token("ada")).status == 403


def test_withdrawing_gets_round_no_revocation(three):
    new = three.rematch(0, 1)
    new.leave(new.new_token(0, revoke=True), 0).ok()
    assert three.rematch(0).get(0).status == 401


def test_a_revocation_reaches_the_token_of_one_who_came_back(three):
    three.rematch(0, 1).leave(0, 0).ok()
    new = three.rematch(0)
    owner = three.post(three.new_token(0, revoke=True), "/rematch").ok()
    assert (new.get(0).status, new.view(owner["token"])["you"]) == (401, 0)


@pytest.mark.parametrize("how", ["withdrawn", "aborted", "abandoned"])
def test_an_offer_that_was_called_off_makes_way_for_a_new_one(deployment, clock, three, how):
    first = three.rematch(0)
    if how == "withdrawn":
        first.leave(0, 0).ok()
    elif how == "aborted":
        first.abort()
    clock.advance(7 * DAY * (how == "abandoned"))
    deployment.work()
    assert first.view()["result"]["reason"] == how.replace("withdrawn", "aborted")
    second = three.rematch(1, 0, 2)
    assert three.view()["rematch_id"] == second.id != first.id
    assert second.view(0)["status"] == "playing"
    assert second.view()["commitment"] != first.view()["commitment"]


def test_a_player_declines_an_offer_by_deleting_their_seat(api, three):
    ada, first = api.player_token("ada"), three.rematch(1)
    first.leave(OPERATOR, 0).ok()
    assert first.view()["status"] == "waiting"
    for _ in range(2):
        first.leave(ada, 0, key="no thanks").ok()
    assert first.view()["result"]["reason"] == "aborted"
    assert api.get("/v1/me/games", by=ada, status="waiting").ok()["games"] == []
    assert verify(first.record()).holds
    assert three.rematch(ada).id != first.id


def test_a_repeated_withdrawal_does_not_decline(api, three):
    ada = api.player_token("ada")
    new = three.rematch(ada, 1)
    for _ in range(2):
        new.leave(ada, 0, key="withdraw").ok()
    assert new.view()["status"] == "waiting"


def test_a_rematch_that_was_dealt_is_not_replaced(three):
    new = three.rematch(0, 1, 2)
    new.abort()
    assert three.rematch(0).id == new.id


def test_a_repeat_does_not_make_or_accept_a_later_offer(three):
    first = three.post(0, "/rematch", key="k").ok()
    three.client.post(f"/v1/games/{first['id']}/abort").ok()
    repeat = three.post(0, "/rematch", key="k")
    assert (repeat.replayed, repeat.json["token"]) == (True, first["token"])
    second = three.rematch(1)
    assert three.post(0, "/rematch", key="k").refusal == (409, "game_over")
    assert second.view()["seats"][0]["kind"] == "open"


def test_revoking_and_deleting_still_reach_an_offer_that_was_replaced(api, three):
    first = three.rematch(0)
    first.abort()
    second = three.rematch(0)
    three.new_token(0, revoke=True)
    assert first.get(0).status == second.get(0).status == 401
    api.delete(first.path).ok()
    assert three.view(OPERATOR)["rematch_id"] == second.id


def test_offers_are_limited(three, monkeypatch):
    monkeypatch.setattr(rematching, "MOST_OFFERS", 2)
    for _ in range(2):
        three.rematch(0).leave(0, 0).ok()
    assert three.post(0, "/rematch").refusal == (403, "forbidden")


def test_the_commitment_is_shown_before_any_entropy_is_taken(deployment, api, three):
    kept = commitment_of_next(three)
    assert commitment_of_next(three.via(deployment.web()), 1) == kept
    assert (three.view()["rematch_id"], len(api.get("/v1/games").ok()["games"])) == (None, 1)
    three.post(0, "/rematch", {"entropy": "mine", "commitment": kept}).ok()
    assert commitment_of_next(three, 2) == kept
    new = three.rematch(1, 2)
    new.abort()
    verdict = verify(new.record(), commitment=kept)
    assert (verdict.holds, verdict.match.seats[0].entropy) == (True, "mine")


def test_entropy_that_comes_with_a_commitment_is_used_or_refused(three):
    def seated(seat):
        return three.post(seat, "/rematch/commitment").ok()["seated"]

    kept = {"commitment": commitment_of_next(three)}
    assert not seated(0)
    first = three.post(0, "/rematch", kept | {"entropy": "mine"}).ok()
    assert (seated(0), seated(1)) == (True, False)
    assert three.post(0, "/rematch", kept | {"entropy": "late"}).refusal == (409, "already_seated")
    for body in (kept, kept | {"entropy": "mine"}, {"entropy": "late"}):
        assert three.post(0, "/rematch", body).ok() == first


@pytest.mark.parametrize("how", ["called off", "deleted"])
def test_a_seed_that_a_record_has_shown_is_never_dealt_again(api, three, how):
    kept = commitment_of_next(three)
    first = three.rematch(0)
    first.abort()
    if how == "deleted":
        api.delete(first.path).ok()
    before = three.view()
    assert three.post(1, "/rematch", {"commitment": kept}).refusal == (409, "commitment_changed")
    assert three.view() == before
    fresh = commitment_of_next(three)
    assert three.rematch(1).view()["commitment"] == fresh != kept


def test_only_a_game_that_was_played_has_a_next_commitment(api):
    assert api.go_fish().post(0, "/rematch/commitment").refusal == (409, "game_not_finished")
