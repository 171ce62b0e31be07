"""A beginner, who remembers nothing and keeps asking for the rank nearest to a book."""

from collections.abc import Sequence
from random import Random

from cardledger.domain.cards import of_rank
from cardledger.domain.go_fish.events import Entry
from cardledger.domain.go_fish.moves import Move
from cardledger.domain.go_fish.view import View, legal_asks
from cardledger.domain.opponents import opponent

# Always asking for the same rank could go on for ever once the stock is gone.
CHANCE_OF_A_WHIM = 0.5


@opponent(version="0.2.0")
def play(view: View, _log: Sequence[Entry], rng: Random) -> Move:
    asks = legal_asks(view)
    if rng.random() < CHANCE_OF_A_WHIM:
        return rng.choice(asks)
    hand = view["table"]["hand"] or []
    return max(asks, key=lambda ask: (len(of_rank(hand, ask["rank"])), rng.random()))
