"""Every way to meld a small hand, written from the rules and with none of the domain's code."""

from itertools import combinations

ALLOWS = {
    "minority": lambda naturals, wilds: wilds < naturals,
    "half": lambda naturals, wilds: 2 * wilds <= naturals,
    "equal": lambda naturals, wilds: wilds <= naturals,
}


def rank_of(card):
    return card if card == "JOKER" else card[:-1]


def is_wild(card):
    return rank_of(card) in ("2", "JOKER")


def is_natural(card):
    return not is_wild(card) and rank_of(card) != "3"


def without(hand, cards):
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return rest


def most_points(hand, options, claimed=None):
    """The most that `hand` can lay on an empty table, or None if it can lay nothing.

    `claimed` is a rank of which one meld must hold three naturals. Suits play no part.
    """
    held = sorted(rank_of(card) for card in hand if is_wild(card) or is_natural(card))
    ranks = [*sorted(set(held) - {"2", "JOKER"}), *(["WILD"] if options["wild_books"] else [])]
    return max(
        (
            sum(options["card_points"][card] for meld in melds for card in meld)
            for melds in _layings(held, ranks, options)
            if melds and (claimed is None or any(meld.count(claimed) >= 3 for meld in melds))
        ),
        default=None,
    )


def _layings(held, ranks, options):
    if not ranks:
        yield []
        return
    rank = ranks[0]
    yield from _layings(held, ranks[1:], options)
    fitting = [card for card in held if card in (rank, "2", "JOKER")]
    for size in range(3, (7 if options["closed_books"] else len(fitting)) + 1):
        for meld in set(combinations(fitting, size)):
            naturals = meld.count(rank)
            if rank == "WILD" or ALLOWS[options["wild_limit"]](naturals, size - naturals):
                may_start_another = options["closed_books"] and size == 7
                later = ranks if may_start_another else ranks[1:]
                for rest in _layings(without(held, meld), later, options):
                    yield [meld, *rest]
