"""The figures behind the hard opponent's judgement, tuned by self-play.

Whole numbers are points. The others are chances, shares or factors.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    # The chance that a rival in the foot goes out on its next turn, and the factor for each card
    # that its books still lack.
    threat: float = 0.45
    threat_per_card_short: float = 0.47

    # The chance that a meld one card short becomes a book, and the factor for each further card.
    natural_chance: float = 0.65
    natural_decay: float = 0.58
    unnatural_chance: float = 0.95
    unnatural_decay: float = 0.46
    # Added to the bonus of a natural book that the side needs to go out.
    needed_natural: float = 130
    # A needed unnatural book can wait for the last moment, so it counts for a share of its bonus.
    needed_unnatural_share: float = 0.48

    # A wild in hand, beyond its points, and its share of a wild book that is still needed.
    wild: float = 74
    wild_in_foot: float = 76
    wild_book_share: float = 0.95
    # The burden of cards that can't be melded, and so stand in the way of an empty hand.
    single: float = 52
    pair: float = 37
    three: float = 95
    single_in_foot: float = 35
    pair_in_foot: float = 0
    three_in_foot: float = 47
    # A card on the table, where a partner can build on it.
    laid_for_partner: float = 20

    # A pair kept for claiming, and the share of a waiting pickup that a pair or one card earns.
    claiming_pair: float = 16
    pair_claim_share: float = 0.52
    single_claim_share: float = 0.18
    # A pickup must beat a draw. It also keeps its cards from the next rival.
    draw: float = 122
    draw_in_foot: float = 207
    card_taken: float = 14
    denial: float = 0.21
    pickup_that_goes_out: float = 196

    # The share of a discard's worth to the next rival that counts against it, and the further
    # share if that rival is known to hold a pair of its rank.
    feeding: float = 0.09
    feeding_a_known_pair: float = 0.52
    # A rank that the rival has not melded is the likeliest to be a pair in its hand.
    feeding_an_unmelded_rank: float = 21
    # A discard that its player can claim back, with all that falls on it.
    bait: float = 16

    # Reaching the foot, and doing so without a discard, which plays it on the same turn.
    foot: float = 724
    foot_at_once: float = 80

    # Going out gives up the side's unfinished books, and ends each rival's hopes.
    going_out: float = 26
    going_out_under_threat: float = 163
    own_hopes: float = 1.12
    rival_hopes: float = 1.42
    rival_before_foot: float = 605
    rival_card: float = 37


TUNED = Weights()
