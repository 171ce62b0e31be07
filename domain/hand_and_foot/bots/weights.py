"""The figures behind the hard opponent's judgement, tuned by self-play.

Whole numbers are points, and fractions are chances or shares.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # The chance that a rival in the foot goes out on its next turn, and what each card that its
    # books lack, and each card in its hand, multiplies that by.
    threat: float = 0.58
    threat_per_card_short: float = 0.5
    threat_per_card_held: float = 0.94

    # The chance that a meld one card short becomes a book, and the factor for each further card.
    natural_chance: float = 0.67
    natural_decay: float = 0.59
    unnatural_chance: float = 0.85
    unnatural_decay: float = 0.55
    # Added to a book's bonus while the side needs one to go out.
    needed_natural: float = 100
    needed_unnatural: float = 0

    # A wild in hand, beyond its points, and its share of a wild book that is still needed.
    wild: float = 92
    wild_in_foot: float = 79
    wild_book_share: float = 1.0
    # The burden of cards that can't be melded, and so stand in the way of an empty hand.
    single: float = 50
    pair: float = 29
    three: float = 73
    single_in_foot: float = 8
    pair_in_foot: float = 5
    three_in_foot: float = 50
    # A card on the table, where a partner can build on it.
    laid_for_partner: float = 10

    # A pair kept for claiming, and the share of a waiting pickup that a pair or one card earns.
    claiming_pair: float = 10
    pair_claim_share: float = 0.29
    single_claim_share: float = 0.08
    # A pickup must beat a draw. It also keeps its cards from the next rival.
    draw: float = 137
    draw_in_foot: float = 182
    card_taken: float = 5
    denial: float = 0.23
    pickup_that_goes_out: float = 263

    # The share of a discard's worth to the next rival that counts against it, and the further
    # share if that rival is known to hold a pair of its rank.
    feeding: float = 0.18
    feeding_a_known_pair: float = 0.42
    # A rank that the rival has not melded is the likeliest to be a pair in its hand.
    feeding_an_unmelded_rank: float = 31
    # A discard that its player can claim back, with all that falls on it.
    bait: float = 24

    # Reaching the foot, and doing so without a discard, which plays it on the same turn.
    foot: float = 610
    foot_at_once: float = 26

    # Going out gives up the side's unfinished books, and ends each rival's hopes.
    going_out: float = 40
    going_out_under_threat: float = 137
    own_hopes: float = 0.7
    rival_hopes: float = 0.72
    rival_before_foot: float = 825
    rival_card: float = 16


TUNED = Weights()
