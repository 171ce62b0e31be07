"""Playing moves, and each way of being refused."""

from random import Random

import pytest

from cardledger.domain.ledger.verify import verify
from tests.support.clients import BOT, HUMAN, KINGS, OPEN, QUEENS, SPECTATOR, seqs
from tests.support.contract import PROBLEM, SPEC
from tests.support.tables import (
    ASK_TO_GO_OUT,
    DRAW,
    RESIGN,
    YES,
    ask,
    discard,
    lay,
    meld,
    take_train,
    undo,
)

# Seat 0's hand, then its foot, seat 1's hand and foot, and the stock.
DECK = "KH*8 2C*2 3C*3 9H 4C  6C*5  9C*8 9D*7  10C*5  5C 5D"
SHORT_DECK = "KH*5  QH*5  9C*5  10C*5  KS KS"

# The code, the moves that lead up to it, and the move that is refused.
BROKEN_RULES = [
    ("wrong_phase", [], discard("4C")),
    ("nothing_to_undo", [DRAW], undo()),
    ("card_not_held", [DRAW], discard("AS")),
    ("meld_too_small", [DRAW], lay("KH KH")),
    ("meld_too_large", [DRAW], lay("KH*8")),
    ("cannot_meld_threes", [DRAW], meld("3", "3C*3")),
    ("mixed_ranks", [DRAW], meld("K", "KH KH 4C")),
    ("too_many_wilds", [DRAW], lay("KH KH 2C 2C")),
    ("below_minimum", [DRAW], lay("KH*4")),
    ("invalid_train_count", [DRAW, discard("9H")], take_train(2)),
    ("train_card_blocked", [DRAW, discard("3C")], take_train(1)),
    ("not_opened", [DRAW, discard("9H")], take_train(1)),
    ("pair_required", [DRAW, discard("4C")], take_train(1, "9C*5")),
]
ASKING = {"teams": True, "ask_partner": True}
NO_BOOKS = {"natural_books": 0, "unnatural_books": 0}
# The same, after the options that they need. Seat 0 holds KH*5 and draws KS 2C, over QH*4 2D.
BROKEN_HOUSE_RULES = [
    ("no_pickups", {"pickup_needs": "never"}, [], take_train(1)),
    ("no_partner_to_ask", {}, [DRAW], ASK_TO_GO_OUT),
    ("books_required", ASKING, [DRAW], ASK_TO_GO_OUT),
    ("already_asked", ASKING | NO_BOOKS, [DRAW, ASK_TO_GO_OUT, YES], ASK_TO_GO_OUT),
    ("must_keep_card", {"keep_card": True}, [DRAW, lay("KH*5 KS 2C"), lay("QH*4")], discard("2D")),
    ("book_takes_no_wilds", {"wilds_on_books": "none"}, [DRAW, lay("KH*5 KS 2C")], meld("K", "2D")),
]


def refusal_of(game, seat, move):
    """A dry run is refused just as the move is, and neither changes anything."""
    before = game.view(seat)
    answer = game.move(seat, move)
    assert game.move(seat, move, dry_run="true").json == answer.json
    assert game.view(seat) == before
    assert answer.json["detail"].endswith(".")
    return answer.refusal


@pytest.mark.parametrize(
    ("code", "earlier", "move"), BROKEN_RULES, ids=[r[0] for r in BROKEN_RULES]
)
def test_a_broken_rule_of_hand_and_foot_is_refused_with_its_code(api, code, earlier, move):
    options = {"packs": 8, "hand_size": 15, "foot_size": 5, "closed_books": True}
    game = api.create("hand_and_foot", deck=DECK, options=options)
    for step in earlier:
        game.play(0, step)
    assert refusal_of(game, game.view()["turn"], move) == (422, code)


@pytest.mark.parametrize(
    ("code", "options", "earlier", "move"),
    BROKEN_HOUSE_RULES,
    ids=[r[0] for r in BROKEN_HOUSE_RULES],
)
def test_a_broken_house_rule_is_refused_with_its_code(api, code, options, earlier, move):
    deck = "KH*5  QH*4 2D  4C*5 5C*5  6C*5 7C*5  8C*5 9C*5  KS 2C"
    options = {"hand_size": 5, "foot_size": 5, **options}
    game = api.create("hand_and_foot", *[HUMAN] * 4, deck=deck, options=options)
    for step in earlier:
        game.play(game.view()["turn"], step)
    assert refusal_of(game, 0, move) == (422, code)


def test_a_rank_that_is_all_in_books_is_refused_with_its_code(api):
    game = api.create("go_fish", deck="7C 7D 7H 7S", options={"must_hold": False})
    assert refusal_of(game, 0, ask("7")) == (422, "rank_not_in_play")


def test_a_player_with_nothing_to_discard_must_undo(api):
    game = api.create("hand_and_foot", deck=SHORT_DECK, options={"hand_size": 5, "foot_size": 5})
    view = game.play(0, DRAW, lay("KH*5 KS*2"), lay("QH*5"))["view"]
    assert view["legal_moves"] == [undo()]
    assert refusal_of(game, 0, DRAW) == (422, "must_undo")


def test_a_broken_rule_of_go_fish_is_refused_with_its_code(api):
    game = api.go_fish()
    assert refusal_of(game, 0, ask("A")) == (422, "rank_not_held")
    for target in (0, 2, -1):
        assert refusal_of(game, 0, ask("7", target)) == (422, "invalid_target")


def test_every_documented_rule_is_broken_in_this_file():
    documented = SPEC["components"]["responses"]["Problem422"]["content"][PROBLEM]["examples"]
    elsewhere = {"invalid_request", "idempotency_mismatch", "too_many_follows"}
    elsewhere |= {"game_too_long", "invalid_record"}
    above = {"must_undo", "rank_not_held", "rank_not_in_play", "invalid_target"}
    above |= {rule[0] for rule in (*BROKEN_RULES, *BROKEN_HOUSE_RULES)}
    assert documented.keys() - elsewhere == above


def test_a_request_is_judged_in_the_documented_order(api):
    """Each request is at fault in one way, and in every way that comes after it."""
    playing, waiting, finished = api.go_fish(), api.go_fish(HUMAN, OPEN), api.go_fish()
    playing.move(0, ask("K"), key="used").ok()
    finished.move(0, ask("K"), key="used").ok()
    finished.abort()
    illegal = ask("A")
    stale = {**illegal, "expected_version": 99}
    misspelt = {**stale, "colour": "red"}
    forged = finished.credential(0)[:-32] + "x" * 32
    answers = [
        finished.move(forged, b"{", key=""),
        finished.move(SPECTATOR, b"{", key=""),
        finished.move(0, b"{", key=""),
        finished.move(0, misspelt, key="used"),
        finished.move(0, misspelt),
        finished.move(0, stale),
        finished.move(0, illegal),
        waiting.move(0, illegal),
        playing.move(0, illegal),
        playing.move(1, illegal),
    ]
    assert [answer.refusal for answer in answers] == [
        (401, "unauthorized"),
        (403, "forbidden"),
        (400, "malformed_json"),
        (422, "idempotency_mismatch"),
        (422, "invalid_request"),
        (409, "version_conflict"),
        (409, "game_over"),
        (409, "game_not_started"),
        (409, "not_your_turn"),
        (422, "rank_not_held"),
    ]


def test_a_move_is_answered_with_its_entry_and_the_new_view(api):
    game = api.go_fish()
    played = game.play(0, ask("7", 1))
    entry, view = played["entry"], played["view"]
    assert (entry["seq"], entry["seat"], entry["by"]) == (2, 0, "player")
    assert (view["version"], view["head"]) == (2, entry["hash"])
    assert "7C" in view["table"]["hand"]
    assert (entry, view) == (game.log(0)[-1], game.view(0))


def test_expected_version_guards_a_move_and_stays_out_of_the_log(api):
    game = api.go_fish()
    move = {**ask("7", 1), "expected_version": 1}
    assert game.play(0, move)["entry"]["move"] == ask("7", 1)
    assert refusal_of(game, 0, move) == (409, "version_conflict")


def test_undo_never_brings_an_old_version_back(api):
    game = api.hand_and_foot()
    drawn = game.play(0, DRAW)["view"]
    undone = game.play(0, KINGS, QUEENS, undo())
    assert undone["entry"]["events"] == [{"type": "undone", "seqs": [3, 4]}]
    assert undone["view"]["table"] == drawn["table"]
    assert seqs(game.log()) == [1, 2, 5]
    assert refusal_of(game, 0, {**KINGS, "expected_version": 2}) == (409, "version_conflict")


def test_a_dry_run_plays_nothing_and_uses_up_no_key(api):
    game = api.go_fish()
    for move in (ask("7"), RESIGN):
        assert game.move(0, move, key="k", dry_run="true").status == 204
    assert game.view()["version"] == 1
    assert game.move(0, ask("K"), key="k", dry_run="false").ok()["view"]["version"] == 2


def test_a_process_whose_cache_is_behind_neither_accepts_nor_refuses_by_it(deployment, api):
    here = api.go_fish()
    there = here.via(deployment.web())
    there.play(0, ask("K"))
    assert here.move(0, ask("7")).refusal == (409, "not_your_turn")
    there.play(1, ask("9"))
    assert here.play(0, ask("7"))["entry"]["seq"] == 4


def test_a_bots_turn_never_runs_in_a_request(deployment, api):
    game = api.go_fish(HUMAN, BOT)
    assert game.play(0, ask("K"))["view"]["turn"] == game.view()["turn"] == 1
    deployment.work()
    assert game.view()["turn"] == 0
    assert game.log()[-1]["by"] == "bot"


@pytest.mark.parametrize(
    ("name", "seats", "settings"),
    [
        ("go_fish", [HUMAN, BOT], {}),
        ("go_fish", [HUMAN, HUMAN, BOT], {"preset": "traditional"}),
        ("hand_and_foot", [HUMAN, BOT], {"options": {"minimums": [50, 90]}}),
        (
            "hand_and_foot",
            [HUMAN, BOT] * 2,
            {"preset": "traditional", "options": {"minimums": [0]}},
        ),
    ],
)
def test_listed_moves_play_a_game_whose_record_verifies(deployment, api, name, seats, settings):
    game = api.create(name, *seats, **settings)
    first = game.view(0)
    last = game.play_out(Random(1), lambda _view: deployment.work())
    assert last["result"]["winners"]
    assert verify(game.record(), head=last["head"], commitment=first["commitment"]).holds
    assert game.log(0)[-1]["hash"] == game.log()[-1]["hash"] == last["head"]


def test_a_hint_is_a_move_that_can_be_played(api):
    for game in (api.go_fish(), api.hand_and_foot()):
        for version in (1, 2):
            seat = game.view()["turn"]
            hint = game.get(seat, "/hint").ok()["move"]
            game.play(seat, {**hint, "expected_version": version})


def test_a_hint_is_only_for_the_seat_on_turn_in_a_game_that_allows_it(api):
    finished = api.go_fish()
    finished.abort()
    assert api.go_fish().get(1, "/hint").refusal == (409, "not_your_turn")
    assert api.go_fish(HUMAN, OPEN).get(0, "/hint").refusal == (409, "game_not_started")
    assert finished.get(0, "/hint").refusal == (409, "game_over")
    assert api.go_fish(hints=False).get(0, "/hint").refusal == (403, "forbidden")


def test_a_hint_that_comes_after_the_turn_has_passed_is_not_given(deployment, api, monkeypatch):
    game, run = api.go_fish(), deployment.run

    def late_worker(*job):
        game.play(0, ask("K"))
        run(*job)

    monkeypatch.setattr(deployment, "run", late_worker)
    assert game.get(0, "/hint").refusal == (409, "not_your_turn")


def test_with_no_worker_a_hint_is_unavailable(deployment, api, monkeypatch):
    monkeypatch.setattr(deployment, "run", lambda *_job: None)
    monkeypatch.setattr("cardledger.service.application.hints.PATIENCE_SECONDS", 0.01)
    assert api.go_fish().get(0, "/hint").refusal == (503, "hint_unavailable")
