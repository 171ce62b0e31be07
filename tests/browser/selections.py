"""Random positions with some cards picked, and every way in which the rules let them be laid."""

from dataclasses import dataclass
from itertools import combinations_with_replacement, product
from random import Random

from cardledger.domain.cards import RANK_OF, SUITS
from cardledger.domain.hand_and_foot.cards import WILD, WILDS
from cardledger.domain.hand_and_foot.melds import fault_in_adding, meld_to_join, with_items
from cardledger.domain.match.moves import decide
from cardledger.domain.refusal import Refusal
from tests.support.tables import SEED, Position, hand_and_foot

RANKS = ("5", "Q", "K", "A")
HOUSE_RULES = {
    "wild_limit": ["minority", "half", "equal"],
    "closed_books": [True, False],
    "train_pickup": ["any_card", "top_card"],
    "train_limit": [0, 2],
    "wild_books": [0, 1],
    "minimums": [[0], [50], [90]],
}
NEWER_HOUSE_RULES = {
    "wilds_on_books": ["any", "unnatural", "none"],
    "most_wilds": [0, 1, 2],
    "pickup_needs": ["pair", "one", "pair_or_meld"],
    "claim_wilds": [True, False],
}


@dataclass
class Selection:
    position: Position
    # As the page holds them: a wild that was set aside has a rank.
    own: list[dict]
    # The train card that is tapped, if any.
    place: int | None

    @property
    def table(self):
        return self.position.match.table

    @property
    def picked(self):
        """The cards that the player asks to lay."""
        cards = [placing["card"] for placing in self.own]
        if self.place is None:
            return cards
        if self.table.options["train_pickup"] == "top_card":
            return [*cards, self.table.train[-1]]
        return [] if self.table.melds[0] else cards

    def events_of(self, move):
        """None if the rules refuse it."""
        try:
            return decide(self.position.match, SEED, 0, move).events
        except Refusal:
            return None

    def ways(self):
        """The `melds` of each legal move that lays just the picked cards, by trying them all."""
        wilds = [card for card in self.picked if card in WILDS]
        ranks = [*RANKS, "3", WILD]
        for homes in combinations_with_replacement(ranks, len(wilds)):
            for choice in product(
                *(
                    self._items(
                        self.table.melds[0],
                        rank,
                        [card for card in self.picked if RANK_OF[card] == rank],
                        [card for card, home in zip(wilds, homes, strict=True) if home == rank],
                    )
                    for rank in ranks
                )
            ):
                melds = [item for items in choice for item in items]
                if self.events_of(self._move(melds)):
                    yield melds

    def _items(self, melds, rank, naturals, wilds):
        if not naturals and not wilds:
            yield []
            return
        options = self.table.options
        _, meld = meld_to_join(melds, rank, options)
        for some, few in product(range(len(naturals) + 1), range(len(wilds) + 1)):
            cards = naturals[:some] + wilds[:few]
            is_all = len(cards) == len(naturals) + len(wilds)
            closes = options["closed_books"] and meld.plus(cards).book
            if cards and (is_all or closes) and not fault_in_adding(meld, cards, options):
                item = {"rank": rank, "cards": cards}
                after = with_items(melds, [item], options)
                yield from (
                    [item, *it] for it in self._items(after, rank, naturals[some:], wilds[few:])
                )

    def _move(self, melds):
        if self.place is None:
            return {"type": "meld", "melds": melds}
        if self.table.options["train_pickup"] == "any_card":
            return {
                "type": "take_train",
                "count": len(self.table.train) - self.place,
                "melds": melds,
            }
        # Suits don't matter, except that the claimed card has to lie with its pair.
        claimed = self.table.train[-1]
        naturals = [card for card in self.picked if RANK_OF[card] == RANK_OF[claimed]]
        items = [item for item in melds if item["rank"] == RANK_OF[claimed]]
        for item in sorted(items, key=lambda it: sum(card not in WILDS for card in it["cards"])):
            item["cards"] = [card if card in WILDS else naturals.pop(0) for card in item["cards"]]
        return {"type": "take_train", "melds": melds}


def random_selection(seed):
    rng = Random(seed)
    position = hand_and_foot("4C", **_settings(rng))
    table = position.match.table
    table.melds[0] = _melds(rng, table.options) if rng.random() < 0.7 else ()
    ranks = rng.sample(RANKS, rng.choice([0, 1, 1, 1, 2, 2, 3]))
    picked = [
        _card(rng, rank) for rank in ranks for _ in range(rng.choice([1, 2, 2, 3, 3, 4, 5, 9]))
    ]
    picked += [_card(rng, WILD) for _ in range(rng.choice([0, 1, 1, 2, 2, 3, 4]))]
    picked += ["3S"] * (not picked or rng.random() < 0.02)
    claimable = [*ranks, *ranks, WILD, rng.choice([*RANKS, "3"])]
    table.hands[0] = picked + [_card(rng, rng.choice(claimable)) for _ in range(rng.randint(1, 6))]
    place = None
    if rng.random() < 0.5:
        table.phase = "draw"
        table.train = [_card(rng, rng.choice(claimable)) for _ in range(3)]
        place = 2 if table.options["train_pickup"] == "top_card" else rng.randrange(3)
        picked = picked if rng.random() < 0.9 else []
    own = [{"card": card} for card in picked]
    for placing in own if not table.melds[0] and ranks else ():
        if placing["card"] in WILDS and rng.random() < 0.3:
            placing["rank"] = rng.choice(ranks)
    return Selection(position, own, place)


def _settings(rng):
    version = 1 if rng.random() < 0.1 else None
    rules = HOUSE_RULES if version else HOUSE_RULES | NEWER_HOUSE_RULES
    share = rng.choice([0, 0.4, 0.9])
    options = {name: rng.choice(values) for name, values in rules.items() if rng.random() < share}
    if options.get("claim_wilds"):
        options["train_pickup"] = "top_card"
    preset = rng.choice(["family", "traditional", *["classic"] * (not version)])
    return {"version": version, "preset": preset, **options}


def _card(rng, rank):
    return rng.choice(["2C", "2C", "2H", "JOKER"]) if rank == WILD else rank + rng.choice(SUITS)


def _melds(rng, options):
    melds = ()
    for rank in rng.choices([*RANKS, WILD], k=rng.randint(1, 6)):
        size = rng.choice([3, 4, 5, 6, 6, 7, 7, 8])
        wilds = size if rank == WILD else rng.choice([0, 0, 1, 2])
        cards = [_card(rng, WILD if place < wilds else rank) for place in range(size)]
        _, meld = meld_to_join(melds, rank, options)
        if not meld.cards and not fault_in_adding(meld, cards, options):
            melds += (meld.plus(cards),)
    return melds
