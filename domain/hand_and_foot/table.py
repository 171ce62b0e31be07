"""A Hand and Foot position, and how events change it."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal, Self, TypeAlias, cast

from cardledger.domain import game
from cardledger.domain.cards import Card, remove, take_top
from cardledger.domain.events import MatchEvent
from cardledger.domain.hand_and_foot.events import Event
from cardledger.domain.hand_and_foot.melds import Meld, has_books_to_go_out, meld_to_join, with_meld
from cardledger.domain.hand_and_foot.options import AS_IN_VERSION_1, Options, sides
from cardledger.domain.hand_and_foot.sheets import ScoreSheet

Phase: TypeAlias = Literal["draw", "play", "must_undo", "answer"]
# How far this turn's question to a partner has come.
Permission: TypeAlias = Literal["unasked", "asked", "given", "refused"]


@dataclass(slots=True)
class Table:
    options: Options
    # By seat. A foot is empty once it has been picked up.
    hands: list[list[Card]]
    feet: list[tuple[Card, ...]]
    # By side.
    melds: list[tuple[Meld, ...]]
    red_threes: list[tuple[Card, ...]]
    stock: list[Card]
    train: list[Card]
    round: int = 0
    phase: Phase = "draw"
    turns_without_draw: int = 0
    score_sheets: tuple[ScoreSheet, ...] = ()
    # The seat that started the first round.
    starter: int = 0
    permission: Permission = "unasked"

    @classmethod
    def empty(cls, options: Options, players: int) -> Self:
        # Programs that were written for 0.1.0 pass the options of its logs as they are.
        options = cast(Options, {**AS_IN_VERSION_1, **options})
        count = len(sides(options, players))
        hands: list[list[Card]] = [[] for _ in range(players)]
        return cls(options, hands, [()] * players, [()] * count, [()] * count, [], [])

    def copy(self) -> "Table":
        return Table(
            self.options,
            [hand.copy() for hand in self.hands],
            self.feet.copy(),
            self.melds.copy(),
            self.red_threes.copy(),
            self.stock.copy(),
            self.train.copy(),
            self.round,
            self.phase,
            self.turns_without_draw,
            self.score_sheets,
            self.starter,
            self.permission,
        )

    @property
    def minimum(self) -> int:
        """The least that any side needs to open."""
        return min(map(self.minimum_of, range(len(self.melds))))

    def minimum_of(self, seat: int) -> int:
        minimums, scores = self.options["minimums"], self.options["minimum_scores"]
        if scores:
            return minimums[bisect_right(scores, self.side_score(self.side_of(seat)))]
        return minimums[min(self.round, len(minimums)) - 1]

    def side_of(self, seat: int) -> int:
        return seat % len(self.melds)

    def seats_of(self, side: int) -> range:
        return range(side, len(self.hands), len(self.melds))

    def melds_of(self, seat: int) -> tuple[Meld, ...]:
        return self.melds[self.side_of(seat)]

    def side_score(self, side: int) -> int:
        """The total of the finished rounds."""
        return self.score_sheets[-1]["sides"][side]["score"] if self.score_sheets else 0

    def scores(self) -> list[int]:
        return [self.side_score(self.side_of(seat)) for seat in range(len(self.hands))]

    def may_go_out(self, seat: int, melds: tuple[Meld, ...], *, by_discard: bool) -> bool:
        """Whether a player in the foot, whose side has `melds`, goes out on an empty hand."""
        return (
            (by_discard or self.options["final_discard"] == "optional")
            and (self.permission == "given" or not self.options["ask_partner"])
            and not any(self.feet[partner] for partner in self.seats_of(self.side_of(seat)))
            and has_books_to_go_out(melds, self.options)
        )

    def must_keep_card(self, seat: int, melds: tuple[Meld, ...]) -> bool:
        """Whether a player, whose side has `melds`, may not discard a last card."""
        return (
            self.options["keep_card"]
            and not self.feet[seat]
            and not self.may_go_out(seat, melds, by_discard=True)
        )


Draft: TypeAlias = game.Draft[Table, Event]


def evolve(table: Table, event: Event | MatchEvent) -> None:
    match event["type"]:
        # A question passes the turn to a partner and back, and neither starts it afresh.
        case "turn_started" if table.permission != "asked" and "resumed" not in event:
            table.phase, table.permission = "draw", "unasked"
        case "cards_drawn":
            table.hands[event["seat"]] += take_top(table.stock, event["count"])
            table.phase = "play"
            table.turns_without_draw = 0
        case "discarded":
            table.hands[event["seat"]].remove(event["card"])
            table.train.append(event["card"])
        case "melded":
            remove(table.hands[event["seat"]], event["cards"])
            melds = table.melds[event["side"]]
            place, meld = meld_to_join(melds, event["rank"], table.options)
            table.melds[event["side"]] = with_meld(melds, place, meld.plus(event["cards"]))
        case "train_taken":
            table.hands[event["seat"]] += event["cards"]
            del table.train[-event["count"] :]
            table.phase = "play"
            table.turns_without_draw += 1
        case "foot_picked_up":
            table.hands[event["seat"]] += event["cards"]
            table.feet[event["seat"]] = ()
        case "red_three_laid":
            table.hands[event["seat"]].remove(event["card"])
            table.red_threes[event["side"]] += (event["card"],)
        case "replacements_drawn":
            table.hands[event["seat"]] += take_top(table.stock, event["count"])
        case "undo_required":
            table.phase = "must_undo"
        case "partner_asked":
            table.phase, table.permission = "answer", "asked"
        case "partner_answered":
            table.phase, table.permission = "play", "given" if event["yes"] else "refused"
        case "starter_drawn":
            table.starter = event["seat"]
        case "card_turned_up":
            (table.stock if event["buried"] else table.train).extend(take_top(table.stock, 1))
        case "round_scored":
            sheet = ScoreSheet(
                round=event["round"],
                reason=event["reason"],
                went_out=event["went_out"],
                sides=event["sides"],
            )
            table.score_sheets += (sheet,)
        case "dealt":
            table.round = event["round"]
            table.stock = list(event["deck"])
            table.train = []
            table.melds = [()] * len(table.melds)
            table.red_threes = [()] * len(table.melds)
            table.turns_without_draw = 0
        case "hand_dealt":
            table.hands[event["seat"]] = take_top(table.stock, event["count"])
            table.feet[event["seat"]] = tuple(take_top(table.stock, event["foot"]))
