"""`check_game` passes sound games, and names each kind of fault in one that was spoilt."""

from dataclasses import replace
from random import Random
from typing import Literal, TypedDict

import pytest
from crazy_eights import CRAZY_EIGHTS, rules, shapes, table

from cardledger.domain.games import GAMES
from cardledger.domain.visibility import Shown
from cardledger.kit import Card, CardsDrawn, Public, Reshuffled, opponent
from cardledger.testing import BrokenGame, check_game


def test_our_own_games_pass():
    check_game(GAMES["go_fish"])
    check_game(GAMES["hand_and_foot"], games=6, options={"minimums": [50]})


def test_it_leaves_the_hosted_games_as_they_were():
    before = dict(GAMES)
    check_game(CRAZY_EIGHTS, games=1)
    check_game(replace(GAMES["go_fish"], title="Authors"), games=1)
    assert dict(GAMES) == before


class OpenHand(TypedDict):
    type: Literal["open_hand"]
    seat: Public[int]
    cards: Public[list[Card]]


def deals_face_up(draft):
    rules.start(draft)
    draft.emit({"type": "open_hand", "seat": 1, "cards": draft.table.hands[1].copy()})


def viewing(change):
    return lambda position, seat: table.view(position, seat) | change(position)


def deciding(extra):
    def decide(draft, seat, move):
        rules.decide(draft, seat, move)
        extra(draft)

    return decide


def never_ends(draft):
    draft.end_reason = None
    if not all(draft.table.hands):
        draft.start_turn(draft.table.hands.index([]))


class SharesItsHands(table.Table):
    def copy(self):
        return replace(self, stock=self.stock.copy(), pile=self.pile.copy())


def trusts_the_card(draft, seat, move):
    if move["type"] == "play":
        draft.table.hands[seat].index(move["card"])
    rules.decide(draft, seat, move)


def plays_in_its_own_way(draft, seat, move, counter=iter(range(10**9))):  # noqa: B008
    rules.decide(draft, seat, move)
    if next(counter) % 7 == 0:
        draft.start_turn(seat)


SPOILT = {
    "tells a spectator of seat 1's": {"start": deals_face_up, "events": shapes.Event | OpenHand},
    "which no event has shown it": {"view": viewing(lambda it: {"top": it.stock[0]})},
    "depend on cards that it has not seen": {
        "view": viewing(lambda it: {"suit": it.stock[0][-1] if it.stock else ""})
    },
    "can be undone, though it showed": {"can_take_back": lambda entry: True},
    "is not as TableView declares": {"view": viewing(lambda it: {"extra": 1})},
    "is not among the game's `events`": {
        "events": shapes.StarterTurned | shapes.CardPlayed | CardsDrawn | Reshuffled
    },
    "is not as CardPlayed declares": {
        "decide": deciding(lambda draft: draft.events[0].update(note="x"))
    },
    "is not among the game's `refusals`": {"refusals": {}},
    "is refused: You have a card to play": {
        "legal_moves": lambda *it: [*rules.legal_moves(*it), {"type": "draw_card"}]
    },
    "has no legal move": {"legal_moves": lambda *_: []},
    "changed the table": {"new_table": SharesItsHands.empty, "start": rules.start},
    "It raised ValueError": {"decide": trusts_the_card},
    "does not verify": {"decide": plays_in_its_own_way},
    "plays two ways": {
        "bots": dict.fromkeys(
            CRAZY_EIGHTS.bots,
            opponent(version="1")(lambda view, *_: Random().choice(view["legal_moves"])),
        )
    },
    "bot failed": {"bots": {**CRAZY_EIGHTS.bots, "hard": lambda *_: {"type": "play"}}},
    "though its events hide": {
        "visibility": {"card_played": Shown(("seat", "suit"))},
        "view": viewing(lambda it: {"top": it.pile[0]}),
    },
    "ZeroDivisionError.* under rules_version 1": {
        "rules_version": 2,
        "earlier": [replace(CRAZY_EIGHTS, decide=lambda *_: 1 / 0)],
    },
    "one score for each seat": {"scores": lambda _table: [0]},
    "can't be hosted: it needs a bot": {"bots": {}},
}


@pytest.mark.parametrize("fault", SPOILT)
def test_a_spoilt_game_is_caught(fault):
    with pytest.raises(BrokenGame, match=fault):
        check_game(replace(CRAZY_EIGHTS, **SPOILT[fault]))


def test_a_game_that_never_ends_is_caught(monkeypatch):
    monkeypatch.setattr("cardledger.testing.checking.MOST_MOVES", 300)
    with pytest.raises(BrokenGame, match="has not ended after 300 moves"):
        check_game(replace(CRAZY_EIGHTS, decide=deciding(never_ends)))
