"""How often the luck report flags an honest deal and a crooked one: `scripts/bench luck`.

The shuffle, the rules, the measures and the report are the real ones. No log is hashed or stored,
and the players are simple, since whole games by bots would take hours.
"""

from collections import defaultdict
from collections.abc import Callable
from random import Random
from typing import Any

import click

from benchmarks.harness import report
from cardledger.domain.cards import RANK_OF, Card
from cardledger.domain.game import Draft
from cardledger.domain.hand_and_foot.cards import WILDS
from cardledger.domain.hand_and_foot.rounds import end_round
from cardledger.domain.ledger.luck import Sums, by_seat
from cardledger.domain.ledger.luck_report import luck_report
from cardledger.domain.match.setup import Setup
from cardledger.domain.shuffle import shuffled

_MOST_TURNS = 5
_WILDS_TO_STOP = 3

Dealer = Callable[[list[Card], Setup, Random], None]


def honest(_deck: list[Card], _setup: Setup, _rng: Random) -> None:
    pass


def crooked(deck: list[Card], setup: Setup, rng: Random) -> None:
    """Swaps one wild of seat 0's hand, if it has any, for another card from the stock."""
    hand, foot = setup.options["hand_size"], setup.options["foot_size"]
    stock = range((hand + foot) * len(setup.seats), len(deck))
    if wilds := [place for place in range(hand) if deck[place] in WILDS]:
        other = rng.choice([place for place in stock if deck[place] not in WILDS])
        deck[wilds[0]], deck[other] = deck[other], deck[wilds[0]]


def _play_go_fish(draft: Draft, setup: Setup, rng: Random) -> None:
    """Each asks for the rank of a card that it picks at random, until the stock is empty."""
    seat, told = 0, 0
    while draft.table.stock:
        for event in draft.events[told:]:
            seat = event["seat"] if event["type"] == "turn_started" else seat
        told, rank = len(draft.events), RANK_OF[rng.choice(draft.table.hands[seat])]
        setup.game.decide(draft, seat, {"type": "ask", "rank": rank})


def _play_hand_and_foot(draft: Draft, setup: Setup, _rng: Random) -> None:
    """Each draws, and discards its oldest card. Good cards end a round early, as in real play."""
    while not draft.end_reason:
        for _ in range(_MOST_TURNS * len(setup.seats)):
            seat = draft.events[-1]["seat"]
            setup.game.decide(draft, seat, {"type": "draw"})
            hand = draft.table.hands[seat]
            setup.game.decide(draft, seat, {"type": "discard", "card": hand[0]})
            if sum(card in WILDS for card in hand) >= _WILDS_TO_STOP:
                break
        end_round(draft, "stalemate")


_PLAY = {"go_fish": _play_go_fish, "hand_and_foot": _play_hand_and_foot}


def flagged(game: str, dealer: Dealer, players: int, games: int, seed: int = 0) -> int:
    """How many of the players are flagged. Each has seat 0 of two, under the default rules."""
    setup, rng = Setup.of(game, [{"kind": "human"}] * 2), Random(seed)
    rules, count = setup.game, 0
    luck: Any = rules.luck

    def deck_of(round_number: int) -> list[Card]:
        deck = shuffled(rules.deck(setup.options), rng.randbytes(32).hex(), round_number)
        dealer(deck, setup, rng)
        return deck

    for _ in range(players):
        totals: defaultdict[str, Sums] = defaultdict(Sums)
        for _ in range(games):
            draft = Draft(rules, rules.new_table(setup.options, 2), deck_of)
            rules.start(draft)
            _PLAY[game](draft, setup, rng)
            seats = by_seat(luck.chances(draft.events), luck.measures, setup.sides)
            for name, sums in seats[0].items():
                totals[name] = totals[name].plus(sums)
        count += luck_report({game: totals})["flagged"]
    return count


@click.command()
@click.option("--players", default=1000, show_default=True, help="Honestly dealt, in each game.")
@click.option("--robbed", default=200, show_default=True, help="Players of the crooked dealer.")
@click.option("--games", default=50, show_default=True, help="For each player.")
@click.option("--seed", default=0, show_default=True)
def main(players: int, robbed: int, games: int, seed: int) -> None:
    # Three standard errors of a share of 5%.
    slack = 3 * (0.05 * 0.95 / players) ** 0.5
    for game in _PLAY:
        share = flagged(game, honest, players, games, seed) / players
        report(f"{game}, honest players flagged", f"{share:.1%}", met=abs(share - 0.05) <= slack)
    share = flagged("hand_and_foot", crooked, robbed, games, seed) / robbed
    report("hand_and_foot, players robbed of a wild flagged", f"{share:.1%}", met=share >= 0.95)


if __name__ == "__main__":
    main()
