"""Positions and moves written as text, so that a rule's test reads like the rule.

Spaces separate cards, and a bar separates melds: `melds="QH QS 2C | KH*7"`. `KH*7` is seven
copies. Seat 0 is on turn.
"""

from cardledger.domain.cards import CARDS, RANK_OF
from cardledger.domain.hand_and_foot.cards import WILD, WILDS
from cardledger.domain.hand_and_foot.melds import Meld
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import view
from cardledger.domain.refusal import Refusal
from cardledger.service.api.problems import KINDS

SEED = bytes(32)
HUMAN = {"kind": "human"}
DRAW = {"type": "draw"}
ASK_TO_GO_OUT = {"type": "ask_to_go_out"}
YES, NO = {"type": "answer", "yes": True}, {"type": "answer", "yes": False}
RESIGN = {"type": "resign"}


def cards(text):
    found = []
    for word in text.split():
        card, _, copies = word.partition("*")
        assert card in CARDS, f"{card} is not a card"
        found += [card] * int(copies or 1)
    return found


def items(text):
    """The `melds` of a move. Each takes the rank of its first card that is not wild."""
    groups = [cards(part) for part in text.split("|") if part.strip()]
    return [
        {"rank": next((RANK_OF[c] for c in group if c not in WILDS), WILD), "cards": group}
        for group in groups
    ]


def ask(rank, target=None):
    return {"type": "ask", "rank": rank} | ({} if target is None else {"target": target})


def meld(rank, text):
    return {"type": "meld", "melds": [{"rank": rank, "cards": cards(text)}]}


def lay(text):
    """A `meld` move of one or more items: `lay("KH KS KD | 5C 5D 2H")`."""
    return {"type": "meld", "melds": items(text)}


def take_train(count=None, melds=""):
    fields = {"count": count, "melds": items(melds) or None}
    return {"type": "take_train"} | {name: v for name, v in fields.items() if v is not None}


def discard(card):
    return {"type": "discard", "card": card}


def undo(scope=None):
    return {"type": "undo"} | ({"scope": scope} if scope else {})


def kinds(events):
    return [event["type"] for event in events]


class Position:
    """A game in progress. Moves are made by the seat on turn, unless another is named."""

    def __init__(self, ledger):
        self.ledger = ledger

    @property
    def match(self):
        return self.ledger.match

    @property
    def turn(self):
        return self.view()["turn"]

    @property
    def result(self):
        return self.view()["result"]

    @property
    def legal_moves(self):
        return self.view(self.turn)["legal_moves"]

    def view(self, seat=None):
        return view(self.match, seat)

    def hand(self, seat=0):
        """A seat's cards as text, aces first and jokers last."""
        return " ".join(self.view(seat)["table"]["hand"])

    def __getitem__(self, field):
        """A field of the table that everyone sees."""
        return self.view()["table"][field]

    def play(self, *moves, seat=None, by="player"):
        """Play the moves in order, and return the events of the last."""
        for move in moves:
            entry = self.ledger.play((self.turn or 0) if seat is None else seat, move, by)
        return entry["events"]

    def refused(self, move, seat=None):
        """The Refusal of a move, which must have changed nothing. None if it was played."""
        before = self.match.copy()
        try:
            self.play(move, seat=seat)
        except Refusal as raised:
            refusal = raised
        else:
            return None
        assert self.match == before
        assert refusal.code in KINDS | self.match.game.refusals
        return refusal

    def refusal(self, move, seat=None):
        """The code that a move is refused with. None if it was played."""
        refusal = self.refused(move, seat)
        return refusal and refusal.code


def dealt(
    game,
    players=2,
    *,
    seats=None,
    decks=(),
    preset="family",
    turn_seconds=None,
    version=None,
    **options,
):
    """A game from its real first entry. `decks` holds the top cards of each round, as text."""
    setup = Setup.of(
        game,
        seats or [HUMAN] * players,
        preset=preset,
        options=options,
        turn_seconds=turn_seconds,
        rules_version=version,
        stacked_decks=[cards(top) for top in decks],
    )
    return Position(Ledger(setup, SEED))


def go_fish(*hands, stock="", books=(), **settings):
    """One hand for each seat. `books` holds each seat's ranks, as in `("A K", "7")`."""
    position = dealt("go_fish", len(hands), **settings)
    table = position.match.table
    table.hands = [cards(hand) for hand in hands]
    table.stock = cards(stock)
    table.books = [tuple(ranks.split()) for ranks in books or [""] * len(hands)]
    position.match.turn = position.match.turn._replace(seat=0)
    return position


def hand_and_foot(
    hand,
    *,
    foot="6C 7C",
    melds="",
    train="",
    stock="4S*80",
    phase="play",
    players=2,
    others=(),
    round_number=1,
    **settings,
):
    """Seat 0's cards and its side's melds. `foot=""` puts it in the foot.

    `others` holds a `(hand, foot)` for seats 1, 2 and so on. The rest hold only black threes.
    """
    position = dealt("hand_and_foot", players, **settings)
    table = position.match.table
    holdings = [(hand, foot), *others, *[("3C 3C", "3S")] * players][:players]
    table.hands = [cards(text) for text, _ in holdings]
    table.feet = [tuple(cards(text)) for _, text in holdings]
    table.melds[0] = tuple(Meld(item["rank"], tuple(item["cards"])) for item in items(melds))
    table.red_threes = [()] * len(table.melds)
    table.train, table.stock = cards(train), cards(stock)
    table.phase, table.round = phase, round_number
    position.match.turn = position.match.turn._replace(seat=0)
    return position
