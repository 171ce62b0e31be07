"""Seating, resigning and calling a game off."""

from dataclasses import replace

import pytest

from cardledger.domain.match import hosting
from cardledger.domain.refusal import Refusal
from tests.support.tables import HUMAN, RESIGN, SEED, ask, dealt, go_fish, kinds

OPEN = {"kind": "open"}
ON_TIME = {"timeouts_in_a_row": 0}
DEAL_FOR_THREE = ["dealt", "hand_dealt", "hand_dealt", "hand_dealt", "turn_started"]


def waiting(game="go_fish"):
    return dealt(game, seats=[OPEN, HUMAN, OPEN], turn_seconds=60)


def host(table, decide, *arguments):
    return table.ledger.append(decide(table.match, *arguments))["events"]


def refusal_of(table, decide, *arguments):
    with pytest.raises(Refusal) as caught:
        decide(table.match, *arguments)
    return caught.value.code


def test_the_first_entry_records_all_that_a_verifier_needs():
    table = dealt("go_fish", 3, decks=["AS"], turn_seconds=60)
    [entry] = table.ledger.log
    assert (entry["seq"], entry["by"], entry["seat"], entry["move"]) == (1, "server", None, None)
    assert kinds(entry["events"]) == ["game_created", *DEAL_FOR_THREE]
    assert entry["events"][0] == {
        "type": "game_created",
        "id": "local",
        "game": "go_fish",
        "rules_version": 2,
        "options": table.view()["options"],
        "seats": [HUMAN] * 3,
        "turn_seconds": 60,
        "stacked_decks": [["AS"]],
        "commitment": table.view()["commitment"],
    }


@pytest.mark.parametrize("move", [ask("7", 0), RESIGN])
def test_a_game_with_an_open_seat_waits(move):
    table = waiting()
    seen = table.view(1)
    assert (seen["status"], seen["legal_moves"]) == ("waiting", [])
    assert seen["table"] is seen["turn"] is seen["deadline"] is seen["result"] is None
    assert table.refusal(move, seat=1) == "game_not_started"


def test_a_join_takes_the_lowest_open_seat_and_the_last_brings_the_deal():
    table = waiting()
    assert host(table, hosting.join, SEED) == [{"type": "seat_joined", "seat": 0, "entropy": ""}]
    assert table.view()["status"] == "waiting"
    assert kinds(host(table, hosting.join, SEED)) == ["seat_joined", *DEAL_FOR_THREE]
    assert (table.view()["status"], table.view()["seats"]) == ("playing", [HUMAN | ON_TIME] * 3)


@pytest.mark.parametrize(
    ("seat", "code"), [(1, "game_full"), (3, "invalid_request"), (-1, "invalid_request")]
)
def test_a_named_seat_must_be_open(seat, code):
    assert refusal_of(waiting(), hosting.join, SEED, seat) == code


@pytest.mark.parametrize("decide", [hosting.join, hosting.start_with_bots])
def test_nobody_is_seated_in_a_game_that_has_begun_or_ended(decide):
    assert refusal_of(dealt("go_fish"), decide, SEED) == "game_full"
    table = waiting()
    host(table, hosting.call_off, "aborted")
    assert refusal_of(table, decide, SEED) == "game_over"


def test_starting_seats_bots_in_the_open_seats_and_keeps_earlier_entropy():
    hands = set()
    for entropy in ("heads", "tails"):
        table = waiting()
        host(table, hosting.join, SEED, 2, entropy)
        assert kinds(host(table, hosting.start_with_bots, SEED)) == ["bot_seated", *DEAL_FOR_THREE]
        assert table.view()["seats"] == [
            {"kind": "bot", "level": "normal", **ON_TIME},
            *[HUMAN | ON_TIME] * 2,
        ]
        hands.add(table.hand(1))
    assert len(hands) == 2


def test_the_turn_is_judged_before_the_rules():
    assert go_fish("7H", "KD").refusal(ask("2"), seat=1) == "not_your_turn"


@pytest.mark.parametrize("seat", [0, 1])
def test_with_two_seats_resigning_gives_the_other_the_win_whatever_the_score(seat):
    table = go_fish("7H", "KD", books=("A 2", "3"))
    table.play(RESIGN, seat=seat)
    assert table.result == {"winners": [1 - seat], "scores": [2, 1], "reason": "resigned"}
    assert table.refusal(RESIGN, seat=1 - seat) == table.refusal(ask("7")) == "game_over"


def test_with_more_seats_a_normal_bot_takes_over_and_cannot_win():
    table = go_fish("7H", "7C 7D 7S", "", books=("A 2 3 4 5 6 8", "9 10", "J Q K"))
    table.play(RESIGN, seat=0)
    assert table.view()["seats"][0] == {"kind": "human", "resigned": True}
    assert (table.turn, table.match.seats[0].bot_level) == (0, "normal")
    assert table.refusal(ask("7")) == table.refusal(RESIGN) == "forbidden"
    table.play(ask("7"), by="bot")
    assert table.result == {"winners": [2], "scores": [8, 2, 3], "reason": "completed"}


def test_the_last_player_who_has_not_resigned_wins_at_once():
    table = dealt("go_fish", 3)
    table.play(RESIGN, seat=1)
    assert table.result is None
    table.play(RESIGN, seat=2)
    assert table.result == {"winners": [0], "scores": [0, 0, 0], "reason": "resigned"}


@pytest.mark.parametrize(
    ("players", "team_size", "leavers", "winners"),
    [(4, 0, [1, 3], [0, 2]), (4, 0, [0, 1, 3], [2]), (6, 2, [0, 1, 3, 4], [2, 5])],
)
def test_the_last_team_with_anyone_in_it_wins_at_once(players, team_size, leavers, winners):
    table = dealt("hand_and_foot", players, teams=True, team_size=team_size)
    for seat in leavers:
        assert table.result is None
        table.play(RESIGN, seat=seat)
    assert (table.result["winners"], table.result["reason"]) == (winners, "resigned")


@pytest.mark.parametrize("game", ["go_fish", "hand_and_foot"])
@pytest.mark.parametrize("reason", ["aborted", "abandoned"])
def test_a_game_is_called_off_once_and_has_no_winner(game, reason):
    for table, has_table in [(waiting(game), False), (dealt(game, 3), True)]:
        host(table, hosting.call_off, reason)
        assert table.result == {"winners": [], "scores": [0, 0, 0], "reason": reason}
        assert (table.view(1)["table"] is not None, table.turn) == (has_table, None)
        assert refusal_of(table, hosting.call_off, reason) == "game_over"


def test_announcing_a_token_changes_only_the_version():
    table = dealt("go_fish", turn_seconds=60)
    before = table.view(0)
    table.ledger.append(hosting.announce_token(table.match, 1, revoked=True))
    assert table.view(0) == before | {"version": 2, "head": table.match.head}


def test_time_never_runs_backwards_in_a_log():
    table = dealt("go_fish", 3)
    for seat, now in enumerate([1_767_323_045_678, 5]):
        table.ledger.now = now
        table.play(RESIGN, seat=seat)
    assert [entry["at"] for entry in table.ledger.log[1:]] == ["2026-01-02T03:04:05.678Z"] * 2


def test_where_all_play_on_one_side_a_resignation_wins_nobody_the_game():
    table = dealt("go_fish", 3)
    together = replace(table.match.game, sides=lambda _options, players: [list(range(players))])
    table.match.setup = replace(table.match.setup, game=together)
    for seat in range(3):
        assert table.result is None
        table.play(RESIGN, seat=seat)
    assert table.result["winners"] == []
