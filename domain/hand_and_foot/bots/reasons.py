"""The bots' reasons, in words. They say nothing that the bot's own view does not show."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from cardledger.domain.cards import JOKER, RANK_OF, Card, plural
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.cards import RED_THREES, THREES, WILD, WILDS, points
from cardledger.domain.hand_and_foot.laying import cards_in
from cardledger.domain.hand_and_foot.melds import BOOK_KINDS, SMALLEST_MELD
from cardledger.domain.hand_and_foot.moves import LayMelds, Move
from cardledger.domain.hand_and_foot.view import View
from cardledger.domain.notation import Names, counted, in_words, listed
from cardledger.domain.opponents import Choice
from cardledger.domain.shapes import UndoMove

Chosen: TypeAlias = Choice[Move | UndoMove]
# What follows the colon. A function is called only if the sentence is wanted.
Why: TypeAlias = str | Callable[[Names], str]

NOTHING_TO_TAKE = "nothing can be taken from the train"
TO_THE_FOOT = "that gets to the foot in this turn"
LAST_TURN = "the stock is about to run out"

_NAMED_CARDS = {"A": "an ace", "8": "an 8", "J": "a jack", "Q": "a queen", "K": "a king"}


def because(move: Move | UndoMove, why: Why) -> Chosen:
    return Choice(move, lambda names: f"{_told(move)}: {clause(why, names)}.")


def clause(why: Why, names: Names) -> str:
    return why if isinstance(why, str) else why(names)


def cornered(move: Move | UndoMove) -> Chosen:
    return because(move, "no card can be discarded, so there is no other way to end the turn")


def laid(view: View, move: Move, otherwise: Why) -> Chosen:
    """For a move that is made for whatever it achieves: an opening, a book, or else `otherwise`."""
    if move["type"] != "meld":
        return because(move, otherwise)
    return because(move, lambda names: _achieved(view, move) or clause(otherwise, names))


def discarded(plan: Plan, card: Card, otherwise: Why) -> Chosen:
    """The last card needs no further reason."""
    move: Move = {"type": "discard", "card": card}
    if plan.size > 1:
        return because(move, otherwise)
    if not plan.in_foot:
        return because(move, "it is the last card before the foot")
    goes_out = plan.may_go_out and not plan.must_ask
    return because(move, "it is the last card, and goes out" if goes_out else "it is the last card")


def burden_of_a_three(plan: Plan, card: Card) -> str:
    cost = points([card], plan.options)
    return "it can't be melded" + f" and would cost {counted(cost, 'point')}" * bool(cost)


def haul(plan: Plan, cards: Sequence[Card]) -> str | None:
    """What some of the train brings that can be used at once."""
    after = plan.copy()
    after.take(cards)
    ranks = [RANK_OF[card] for card in cards if card not in WILDS and card not in THREES]
    fitting = sum(rank in after.melds or after.held(rank) >= SMALLEST_MELD for rank in ranks)
    wilds = sum(card in WILDS for card in cards)
    parts = [f"{_some(fitting, 'card')} to meld"] * bool(fitting)
    parts += [_some(wilds, "wild")] * bool(wilds)
    return listed(parts) if parts else None


def a_card(card: Card) -> str:
    """As a player names it, since a suit matters only to a three."""
    if card in THREES:
        return "a red three" if card in RED_THREES else "a black three"
    return "a joker" if card == JOKER else _NAMED_CARDS.get(RANK_OF[card], f"a {RANK_OF[card]}")


def _achieved(view: View, move: LayMelds) -> str | None:
    before = Plan(view)
    if not before.opened:
        laid_down = points(cards_in(move["melds"]), before.options)
        return f"that opens with {laid_down} points, where {view['table']['minimum']} are needed"
    after = before.copy()
    after.follow(move["melds"])
    books = [
        _some(count, f"{kind} book")
        for kind in BOOK_KINDS
        if (count := after.books[kind] - before.books[kind]) > 0
    ]
    return f"that makes {listed(books)}" if books else None


def _told(move: Move | UndoMove) -> str:
    match move["type"]:
        case "draw":
            return "Draw"
        case "take_train":
            count = move.get("count", 1)
            return f"Take {_some(count, 'card')} from the train"
        case "meld":
            return _told_melds(move)
        case "discard":
            return f"Discard {a_card(move['card'])}"
        case "ask_to_go_out":
            return "Ask to go out"
        case "answer":
            return "Say yes" if move["yes"] else "Say no"
        case "undo":
            return "Undo"


def _told_melds(move: LayMelds) -> str:
    ranks = listed(dict.fromkeys(plural(item["rank"]) for item in move["melds"]))
    cards = cards_in(move["melds"])
    wilds = sum(card in WILDS for it in move["melds"] if it["rank"] != WILD for card in it["cards"])
    if wilds == len(cards):
        return f"Add {_some(wilds, 'wild')} to the {ranks}"
    if len(cards) == 1:
        return f"Meld {a_card(cards[0])}"
    return f"Meld {ranks}, with {_some(wilds, 'wild')}" if wilds else f"Meld {ranks}"


def _some(count: int, thing: str) -> str:
    if count == 1:
        return f"{'an' if thing[0] in 'aeiou' else 'a'} {thing}"
    return f"{in_words(count)} {thing}s"
