"""The marshmallow schemas that 0.1.0 wrote by hand, and that now follow from declarations."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, get_args

from cardledger.domain import events
from cardledger.domain.game import MATCH_EVENTS, MATCH_MOVES, Game
from cardledger.domain.games import GAMES
from cardledger.domain.go_fish import view as go_fish
from cardledger.domain.hand_and_foot import melds, moves, sheets
from cardledger.domain.hand_and_foot import view as hand_and_foot
from cardledger.service.api.schemas.base import Documented, Reply, cards, number, string
from cardledger.service.api.schemas.declared import reply_of, request_of
from cardledger.service.api.schemas.games import EVENT, MOVE, TABLE, camel_case

END_REASONS = get_args(events.EndReason)
SEAT_KINDS = get_args(events.SeatKind)


class GameSchemas(NamedTuple):
    moves: Sequence[type[Documented]]
    events: Sequence[type[Documented]]
    table: type[Documented]
    refusals: Mapping[str, str]


class Event(Reply):
    pass


class SeatEvent(Event):
    seat = number()


class FaceDownEvent(SeatEvent):
    count = number()
    cards = cards()


class SideEvent(SeatEvent):
    side = number()


class MeldEvent(SideEvent):
    meld = number("The meld's place among its side's.")
    rank = string()


_SHARED_EVENTS = (*MATCH_EVENTS, "hand_dealt", "cards_drawn")

MOVES = tuple(type(MOVE.members[kind]) for kind in MATCH_MOVES)
EVENTS = tuple(type(EVENT.members[kind]) for kind in _SHARED_EVENTS)


def schemas_of(game: str) -> GameSchemas:
    rules = GAMES[game]
    return GameSchemas(
        [type(MOVE.members[kind]) for kind in rules.move_shapes],
        [type(EVENT.members[kind]) for kind in rules.event_shapes if kind not in _SHARED_EVENTS],
        type(TABLE.members[game]),
        rules.refusals,
    )


GO_FISH_SCHEMAS = schemas_of("go_fish")
HAND_AND_FOOT_SCHEMAS = schemas_of("hand_and_foot")

# AskMove, CardsGivenEvent, GoFishTable and the like, under the names that the spec gives them.
globals().update(
    (schema.__name__, schema)
    for schema in (
        *(type(member) for union in (MOVE, EVENT, TABLE) for member in union.members.values()),
        *map(reply_of, (events.SeatSetup, events.Result)),
        reply_of(go_fish.Player, "GoFish"),
        request_of(moves.MeldItem, "HandAndFoot"),
        *(
            reply_of(declared, "HandAndFoot")
            for declared in (
                melds.ShownMeld,
                sheets.SideSheet,
                sheets.ScoreSheet,
                hand_and_foot.Player,
                hand_and_foot.Side,
            )
        ),
    )
)


def class_name(game: Game) -> str:
    return camel_case(game.name)
