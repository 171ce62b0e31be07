"""Every way to meld a small hand, written from the rules and with none of the domain's code."""

from itertools import combinations, product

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

    `claimed` is the rank of a card from the train, which must be laid with a pair, or with one
    card under `pickup_needs: one`. Suits play no part.
    """
    held = sorted(rank_of(card) for card in hand if is_wild(card) or is_natural(card))
    ranks = [*sorted(set(held) - {"2", "JOKER"}), *(["WILD"] if options["wild_books"] else [])]
    return max(
        (
            sum(options["card_points"][card] for meld in melds for card in meld)
            for melds in _layings(held, ranks, options)
            if melds and (claimed is None or _claims(melds, claimed, options))
        ),
        default=None,
    )


def _claims(melds, rank, options):
    counts = [meld.count(rank) for meld in melds]
    if rank in ("2", "JOKER"):
        return sum(counts) >= 3
    return max(counts) >= (2 if options["pickup_needs"] == "one" else 3)


def allows(options, naturals, wilds):
    return ALLOWS[options["wild_limit"]](naturals, wilds) and wilds <= (options["most_wilds"] or 99)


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
            if rank == "WILD" or allows(options, naturals, size - naturals):
                may_start_another = options["closed_books"] and size == 7
                later = ranks if may_start_another else ranks[1:]
                for rest in _layings(without(held, meld), later, options):
                    yield [meld, *rest]


def can_lay_three(held, melds, options, owed):
    """Whether the wilds in `owed` can all go down, with any of `held`, beside a side's `melds`.

    A meld is its rank and its cards' ranks. Each step lays one item, as a move's are laid.
    """
    if not owed:
        return True
    ranks = {rank for rank, _ in melds} | set(held) - {"2", "JOKER"}
    for rank in sorted(ranks | ({"WILD"} if options["wild_books"] else set())):
        joinable = [
            m for m in melds if m[0] == rank and not (options["closed_books"] and len(m[1]) == 7)
        ]
        before = joinable[0][1] if joinable else ()
        naturals, wilds = (
            [c for c in held if c == rank],
            [*owed, *(c for c in held if c in ("2", "JOKER"))],
        )
        for count, wild_count in product(range(len(naturals) + 1), range(len(wilds) + 1)):
            laid = (*naturals[:count], *wilds[:wild_count])
            after = before + laid
            # Naturals alone are worth laying only to close a book.
            useful = wild_count or (count and options["closed_books"] and len(after) == 7)
            if useful and _may_grow(rank, before, after, options):
                rest = without(held, [*naturals[:count], *wilds[len(owed) : wild_count]])
                table = [*without(melds, joinable), (rank, after)]
                if can_lay_three(rest, table, options, owed[wild_count:]):
                    return True
    return False


def _may_grow(rank, before, after, options):
    if not 3 <= len(after) <= (7 if options["closed_books"] else 99):
        return False
    if rank == "WILD":
        return True
    naturals, rule = after.count(rank), options["wilds_on_books"]
    shut = rule == "none" or (rule == "unnatural" and set(before) == {rank})
    if len(before) >= 7 and shut and set(after[len(before) :]) != {rank}:
        return False
    return allows(options, naturals, len(after) - naturals)
