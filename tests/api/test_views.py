"""Views, past views, pages of the log, and the record."""

import json
from random import Random

import pytest

from cardledger.domain.ledger.verify import verify
from tests.support.clients import HUMAN, KINGS, OPEN, OPERATOR, QUEENS, SPECTATOR, seqs
from tests.support.tables import DRAW, RESIGN, ask, discard, undo

EVERYONE = (0, 1, SPECTATOR, OPERATOR)


def game_with_an_undo(api):
    """The game, and seat 0's view at each entry. Entry 4 is undone."""
    game = api.hand_and_foot()
    moves = (DRAW, KINGS, QUEENS, undo("move"), discard("4C"))
    return game, [game.view(0), *(game.play(0, move)["view"] for move in moves)]


def test_only_a_seat_sees_its_hand_and_only_on_turn_has_it_moves(api):
    game = api.go_fish()
    views = [game.view(who) for who in EVERYONE]
    assert [view["you"] for view in views] == [0, 1, None, None]
    assert [view["table"]["hand"] is None for view in views] == [False, False, True, True]
    assert [len(view["legal_moves"]) for view in views] == [4, 0, 0, 0]


@pytest.mark.parametrize("kind", ["go_fish", "hand_and_foot"])
def test_views_that_are_kept_from_move_to_move_equal_those_of_a_replay(deployment, api, kind):
    rng, cold = Random(0), deployment.web()
    game = api.create(kind, HUMAN, HUMAN, OPEN, turn_seconds=600, metadata={"table": 7})

    def check():
        cold.services.store.cache.drop(game.id)
        for who in EVERYONE:
            assert game.view(who) == game.via(cold).view(who)

    check()
    game.join("Edith")
    for number in range(12):
        check()
        seat = game.view()["turn"]
        game.play(seat, rng.choice(game.view(seat)["legal_moves"]))
        if number == 5:
            game.credentials[0] = game.new_token(0, revoke=True)
    game.play(1, RESIGN)
    check()
    game.abort()
    check()


def test_a_view_that_is_put_together_from_parts_has_each_field_once(api):
    game = api.create("go_fish", HUMAN, HUMAN, turn_seconds=600, metadata={"table": 7})
    for who in EVERYONE:
        pairs = json.loads(game.get(who, "").body, object_pairs_hook=list)
        assert [name for name, _ in pairs] == list(game.view(who))


def test_a_name_that_is_erased_elsewhere_leaves_the_views_that_are_kept(deployment, api):
    game = api.go_fish({**HUMAN, "name": "Ada", "player_id": "ada"}, HUMAN)
    game.abort()
    assert [game.view(who)["seats"][0]["name"] for who in (1, OPERATOR)] == ["Ada", "Ada"]
    deployment.web().delete("/v1/players/ada").ok()
    assert [game.view(who)["seats"][0]["name"] for who in (1, OPERATOR)] == [None, None]


def test_an_unchanged_view_is_not_sent_again_by_any_process(deployment, api):
    game = api.go_fish()
    etag = game.get(0).headers["ETag"]
    for held in (etag, f"W/{etag}", f'"other", {etag}'):
        answer = game.via(deployment.web()).get(0, headers={"If-None-Match": held})
        assert (answer.status, answer.headers["ETag"]) == (304, etag)
    assert "private" in answer.headers["Cache-Control"]


def test_an_etag_changes_with_anything_that_the_view_shows(api):
    game = api.go_fish({**HUMAN, "name": "Ada", "player_id": "u-17"}, HUMAN)
    changes = (
        lambda: game.play(0, ask("7")),
        game.abort,
        lambda: game.rematch(0),
        lambda: api.delete("/v1/players/u-17"),
    )
    for change in changes:
        held = {"If-None-Match": game.get(1).headers["ETag"]}
        change()
        assert game.get(1, headers=held).status == 200


def test_no_two_views_share_an_etag(api):
    game = api.go_fish()
    game.abort()
    answers = [game.get(who) for who in EVERYONE]
    answers += [game.get(0, at=1), game.get(0, seat=1), game.get(0, at=1, seat=1)]
    assert len({answer.headers["ETag"] for answer in answers}) == len(answers)


def test_an_etag_gets_no_caller_past_a_refusal(api):
    game = api.go_fish()
    held = {"If-None-Match": game.get(0).headers["ETag"]}
    game.new_token(0, revoke=True)
    assert game.get(0, headers=held).status == 401
    assert game.get(1, headers={"If-None-Match": "*"}, seat=0).status == 409


def test_at_gives_the_view_as_it_was_even_at_an_undone_entry(deployment, api):
    game, views = game_with_an_undo(api)
    for process in (api, deployment.web()):
        assert [game.via(process).view(0, at=view["version"]) for view in views] == views


def test_at_shows_a_seat_as_empty_before_it_was_taken(api):
    game = api.go_fish(HUMAN, OPEN, OPEN)
    waiting = game.view()
    game.join(by=game.credential(OPERATOR), player_id="u-17").ok()
    game.post(0, "/start").ok()
    assert game.view(at=1) == waiting


def test_nothing_hidden_in_a_live_game_is_reachable_by_any_caller(api):
    game, _ = game_with_an_undo(api)
    for who in EVERYONE:
        for answer in (
            game.get(who, "/record"),
            game.get(who, seat=1),
            game.get(who, at=1, seat=0),
        ):
            assert answer.refusal == (409, "game_not_finished")
    assert game.view(OPERATOR, at=1)["table"]["hand"] is None


def test_once_finished_any_seats_view_is_open_to_every_reader(api):
    game, views = game_with_an_undo(api)
    game.abort()
    for who in (1, SPECTATOR):
        assert [game.view(who, at=view["version"], seat=0) for view in views] == views
    assert game.view(SPECTATOR, seat=1) == game.view(1)
    assert game.get(0, seat=2).pointers == ["/seat"]


def test_the_record_has_every_entry_with_nothing_left_out(api):
    game, views = game_with_an_undo(api)
    game.play(1, RESIGN)
    record = game.record()
    assert all(game.get(who, "/record").ok() == record for who in EVERYONE)
    assert seqs(record["entries"]) == [1, 2, 3, 4, 5, 6, 7]
    assert len(record["entries"][0]["events"][1]["deck"]) == 6 * 54
    assert all(verify(record, head=view["head"]).holds for view in views)


def test_the_log_can_be_read_from_any_seq_in_pages_of_any_size(api):
    game, views = game_with_an_undo(api)
    for after in range(8):
        rest = [seq for seq in (1, 2, 3, 5, 6) if seq > after]
        for limit in range(1, 7):
            page = game.get(0, "/events", after=after, limit=limit).ok()
            assert (seqs(page["entries"]), page["more"]) == (rest[:limit], len(rest) > limit)
            assert page["view"] == views[-1]


def test_a_page_has_100_entries_unless_told_otherwise(api):
    game = api.go_fish()
    for _ in range(100):
        game.new_token(1)
    page = game.get(0, "/events").ok()
    assert (len(page["entries"]), page["more"]) == (100, True)


def test_each_reader_gets_only_the_cards_that_it_may_know(api):
    game = api.go_fish()
    game.play(0, ask("K"))

    def drawn_as_seen_by(who):
        [event] = [it for it in game.log(who)[-1]["events"] if it["type"] == "cards_drawn"]
        return event.get("cards")

    assert [drawn_as_seen_by(who) for who in EVERYONE] == [["JC"], None, None, None]
