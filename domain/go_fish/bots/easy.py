"""A beginner, who remembers nothing and keeps asking for the rank nearest to a book."""

from collections.abc import Sequence
from random import Random

from cardledger.domain.cards import of_rank
from cardledger.domain.go_fish.bots.reasons import because
from cardledger.domain.go_fish.events import Entry
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.view import View, legal_asks
from cardledger.domain.opponents import Choice, opponent

# Always asking for the same rank could go on for ever once the stock is gone.
CHANCE_OF_A_WHIM = 0.5


@opponent(version="0.2.0")
def play(view: View, _log: Sequence[Entry], rng: Random) -> Choice[Move]:
    asks = legal_asks(view)
    if rng.random() < CHANCE_OF_A_WHIM:
        return because(view, rng.choice(asks), "it is a whim")
    hand = view["table"]["hand"] or []
    ask = max(asks, key=lambda ask: (len(of_rank(hand, ask["rank"])), rng.random()))
    return because(view, ask, "no rank in hand is nearer to a book")
