"""Whether the hard opponent goes out when it can."""

from statistics import fmean
from typing import Literal, NamedTuple

from cardledger.domain.hand_and_foot.bots.appraisal import Appraisal
from cardledger.domain.hand_and_foot.bots.outlook import Outlook
from cardledger.domain.hand_and_foot.bots.plan import Plan
from cardledger.domain.hand_and_foot.bots.reasons import LAST_TURN
from cardledger.domain.hand_and_foot.bots.rivals import Rival
from cardledger.domain.hand_and_foot.cards import RED_THREES, points
from cardledger.domain.hand_and_foot.melds import bonus_for
from cardledger.domain.hand_and_foot.options import PACK_WITH_JOKERS
from cardledger.domain.hand_and_foot.rounds import is_last_round
from cardledger.domain.hand_and_foot.view import Side

# In the last round, a lead or deficit beyond this settles the matter.
CLEAR_MARGIN = 300
# What the game's result counts for, where going out decides it.
GAME_AT_STAKE = 1000


class Weighing(NamedTuple):
    # The points that ending the round now gains, or if negative, loses.
    margin: float
    ground: Literal["stock", "score", "prospects"]

    @property
    def goes(self) -> bool:
        return self.margin > 0


def goes_out(outlook: Outlook, out: Plan, staying: Plan) -> bool:
    """Whether to play `out`, which ends the round, or `staying`, which doesn't."""
    return weigh_going_out(outlook, out, staying).goes


def weigh_answer(outlook: Outlook, staying: Plan) -> Weighing:
    """Whether to let a partner go out now, or have a turn in which to play `staying`."""
    caught_with = points(outlook.plan.cards, outlook.options)
    return weigh_going_out(outlook, outlook.plan, staying, caught_with)


def weigh_going_out(outlook: Outlook, out: Plan, staying: Plan, caught_with: int = 0) -> Weighing:
    weights, options = outlook.weights, outlook.options
    gained: float = weights.going_out + options["going_out_bonus"]
    gained += weights.going_out_under_threat * outlook.threat
    if outlook.is_last_turn:
        return Weighing(max(gained, 1), "stock")
    own, best_other = _scores(outlook, out)
    own -= caught_with
    is_decisive = is_last_round(outlook.table["round"], max(own, best_other), options)
    if is_decisive and abs(own - best_other) > CLEAR_MARGIN:
        return Weighing(GAME_AT_STAKE if own > best_other else -GAME_AT_STAKE, "score")
    given_up = outlook.own.hopes(staying) + len(staying.wilds) * weights.wild_in_foot + caught_with
    given_up += staying.book_bonus - out.book_bonus
    gained += fmean(_denied_to(rival, outlook) for rival in outlook.rivals)
    return Weighing(gained - weights.own_hopes * given_up, "prospects")


def grounds(weighing: Weighing) -> str:
    match weighing.ground:
        case "stock":
            return LAST_TURN
        case "score":
            return f"ending the round now should {'win' if weighing.goes else 'lose'} the game"
        case "prospects" if weighing.goes:
            return "there is more to gain by ending the round than by playing on"
        case _:
            return "the cards in hand and the unfinished books are worth playing on for"


def _denied_to(rival: Rival, outlook: Outlook) -> float:
    weights = outlook.weights
    return (
        weights.rival_hopes * Appraisal(rival.plan, weights).hopes(rival.plan)
        + weights.rival_before_foot * (not rival.plan.in_foot)
        + weights.rival_card * rival.cards
    )


def _scores(outlook: Outlook, out: Plan) -> tuple[float, float]:
    """The likely scores of its own side and of the best other, if the round ended with `out`."""
    options, sides = outlook.options, outlook.table["sides"]
    pack = PACK_WITH_JOKERS
    # A player gets rid of red threes at once, but can't while they lie in the foot.
    in_hand = points((card for card in pack if card not in RED_THREES), options) / len(pack)
    in_foot = points(pack, options) / len(pack)

    def score(side: Side) -> float:
        total: float = side["score"] + side["melded_points"]
        total += side["red_threes"] * options["red_three_bonus"]
        if outlook.view["you"] in side["seats"]:
            total += out.points_laid + out.book_bonus + options["going_out_bonus"]
        else:
            books = [(meld["book"], meld["rank"]) for meld in side["melds"] if meld["book"]]
            total += sum(bonus_for(book, rank, options) for book, rank in books)
        for seat in side["seats"]:
            if seat != outlook.view["you"]:
                player = outlook.table["players"][seat]
                total -= player["cards"] * in_hand + player["foot"] * in_foot
        return total

    own_side = outlook.view["you"] % len(sides)
    scores = [score(side) for side in sides]
    return scores.pop(own_side), max(scores)
