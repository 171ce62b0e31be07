import pytest

from tests.support.tables import ask, dealt, go_fish, kinds, undo

ELEVEN_BOOKS = ("A 2 3 4 5 6", "8 9 10 J Q")


def books(table):
    return [player["books"] for player in table["players"]]


def test_each_seat_takes_its_whole_hand_from_the_top_and_seat_0_starts():
    table = dealt("go_fish", 3, decks=["AC 2C 3C 4C 5C 6C"], hand_size=2)
    assert [table.hand(seat) for seat in range(3)] == ["AC 2C", "3C 4C", "5C 6C"]
    assert (table["stock"], table.turn) == (46, 0)


def test_a_book_in_the_deal_is_laid_down():
    table = dealt("go_fish", decks=["AC 2C 3C 4C 5C 9C 9D KS 9H 9S"])
    assert (books(table), table.hand(1)) == ([[], ["9"]], "KS")


@pytest.mark.parametrize(("refill", "hand"), [("at_once", "KS"), ("on_turn", "")])
def test_a_hand_emptied_by_the_deal_is_refilled_as_after_an_ask(refill, hand):
    deck = "AC 2C 3C 4C 9C 9D 9H 9S 5C 6C 7C 8C KS"
    assert dealt("go_fish", 3, decks=[deck], hand_size=4, refill=refill).hand(1) == hand


def test_the_pairs_game_lays_every_pair_and_keeps_the_odd_card():
    table = dealt("go_fish", decks=["9C 9D 9H 9S KC KD KH"], hand_size=7, book_size=2)
    assert (books(table)[0], table.hand(0)) == (["9", "9", "K"], "KH")


def test_you_must_hold_the_rank_that_you_ask_for():
    assert go_fish("7H", "KD").refusal(ask("K")) == "rank_not_held"


@pytest.mark.parametrize("target", [0, 2, 4, -1, None])
def test_the_target_is_a_named_other_seat_with_cards(target):
    assert go_fish("7H", "KD", "", "KS").refusal(ask("7", target)) == "invalid_target"


def test_the_only_possible_target_may_be_left_out():
    events = go_fish("7H", "", "7C KD").play(ask("7"))
    assert events[0] == {"type": "asked", "seat": 0, "target": 2, "rank": "7"}


def test_a_hit_hands_over_the_whole_rank_and_keeps_the_turn():
    table = go_fish("7H", "7C KD 7S", stock="2C")
    assert kinds(table.play(ask("7"))) == ["asked", "cards_given"]
    assert (table.hand(0), table.hand(1), table.turn, table["stock"]) == ("7C 7H 7S", "KD", 0, 1)


def test_a_hit_that_makes_four_lays_a_book():
    table = go_fish("7H 7D 2C", "7C KD 7S")
    table.play(ask("7"))
    assert (books(table), table.hand(0), table.turn) == ([["7"], []], "2C", 0)


def test_a_miss_draws_one_card_and_ends_the_turn():
    table = go_fish("7H", "KD", stock="2C 3C")
    assert kinds(table.play(ask("7"))) == ["asked", "missed", "cards_drawn", "turn_started"]
    assert (table.hand(0), table.turn) == ("2C 7H", 1)


def test_a_miss_on_an_empty_stock_only_ends_the_turn():
    assert kinds(go_fish("7H", "KD", "7C").play(ask("7", 1))) == ["asked", "missed", "turn_started"]


def test_a_drawn_card_can_make_a_book_without_keeping_the_turn():
    table = go_fish("7H 2C 2D 2H", "KD", stock="2S 3C", lucky_draw=True)
    table.play(ask("7"))
    assert (books(table), table.turn) == ([["2"], []], 1)


@pytest.mark.parametrize(("lucky_draw", "turn"), [(True, 0), (False, 1)])
def test_a_lucky_draw_is_shown_and_keeps_the_turn(lucky_draw, turn):
    table = go_fish("7H", "KD", stock="7C 3C", lucky_draw=lucky_draw)
    events = table.play(ask("7"))
    assert ({"type": "card_shown", "seat": 0, "card": "7C"} in events) == lucky_draw
    assert table.turn == turn


@pytest.mark.parametrize(("next_turn", "turn"), [("next", 1), ("asked", 2)])
def test_next_turn_says_who_plays_after_a_miss(next_turn, turn):
    table = go_fish("7H", "KD", "KS", stock="2C", next_turn=next_turn)
    table.play(ask("7", 2))
    assert table.turn == turn


@pytest.mark.parametrize("options", [{}, {"refill": "on_turn", "next_turn": "asked"}])
def test_empty_hands_draw_at_once_beginning_with_the_seat_on_turn(options):
    table = go_fish("9C", "7C 7D", "7H 7S", stock="2C 3C 4C 5C", **options)
    table.play(ask("9", 1), ask("7", 2))
    assert (table.hand(1), table.hand(2), table.turn) == ("3C", "4C", 1)


def test_with_refill_on_turn_an_empty_hand_waits_for_its_turn():
    table = go_fish("7H", "7C", "KD", stock="2C 3C 4C", refill="on_turn")
    table.play(ask("7", 1))
    assert table.hand(1) == ""
    table.play(ask("7", 2))
    assert (table.hand(1), table.turn) == ("3C", 1)


def test_a_player_with_nobody_to_ask_loses_the_turn():
    table = go_fish("7H", "7C", stock="2C 3C", refill="on_turn")
    table.play(ask("7"))
    assert (table.hand(1), table.turn) == ("2C", 1)


def test_a_seat_with_no_cards_and_no_stock_is_passed_over():
    table = go_fish("7H", "", "KD", "7C")
    table.play(ask("7", 2))
    assert table.turn == 2


def test_the_game_ends_with_the_last_book_and_the_most_books_win():
    table = go_fish("7H KC KD", "7C 7D 7S KH KS", books=ELEVEN_BOOKS)
    table.play(ask("7"), ask("K"))
    assert table.result == {"winners": [0], "scores": [8, 5], "reason": "completed"}
    assert (table.view()["status"], table.turn, table.legal_moves) == ("finished", None, [])


def test_a_tie_shares_the_win():
    table = go_fish("7H", "7C 7D 7S", "", books=("A 2 3 4", "5 6 8 9 10", "J Q K"))
    table.play(ask("7"))
    assert table.result == {"winners": [0, 1], "scores": [5, 5, 3], "reason": "completed"}


def miss(table, times):
    """Seats 0 and 2 hold the 7s, and seats 1 and 3 the kings."""
    for _ in range(times):
        table.play(ask("7K"[table.turn % 2], (table.turn + 1) % 4))


def test_200_misses_in_a_row_on_an_empty_stock_are_a_stalemate():
    table = go_fish("7C", "KC KD", "7H 7S", "KH KS", stock="7D", books=(*ELEVEN_BOOKS, "", ""))
    miss(table, 1 + 199)
    assert table.result is None
    miss(table, 1)
    assert table.result == {"winners": [0], "scores": [6, 5, 0, 0], "reason": "stalemate"}


def test_a_hit_starts_the_count_of_misses_again():
    table = go_fish("7C 2C", "KC KD 2D", "7H 7S", "KH KS")
    miss(table, 196)
    table.play(ask("2", 1))
    miss(table, 199)
    assert table.result is None


def test_there_is_never_anything_to_undo():
    table = go_fish("7H", "7C KD")
    table.play(ask("7"))
    assert table.refusal(undo()) == "nothing_to_undo"


def test_every_ask_is_listed_once_and_only_for_the_seat_on_turn():
    table = go_fish("KD 7H 7S", "2C", "", "3C")
    assert table.legal_moves == [ask("7", 1), ask("7", 3), ask("K", 1), ask("K", 3)]
    assert table.view(1)["legal_moves"] == table.view()["legal_moves"] == []


def test_the_view_shows_your_hand_and_only_counts_of_the_rest():
    table = go_fish("KD 7H 7S", "2C", stock="3C 5C", books=("4", ""))
    assert table.view(0)["table"] == {
        "game": "go_fish",
        "hand": ["7H", "7S", "KD"],
        "stock": 2,
        "players": [{"cards": 3, "books": ["4"]}, {"cards": 1, "books": []}],
    }
    assert table["hand"] is None
