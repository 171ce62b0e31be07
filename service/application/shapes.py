"""A game as a caller sees it: the domain's view, and what the service knows beside the log."""

from typing import Annotated, NotRequired, TypedDict

from cardledger.domain.declarations import example_of
from cardledger.domain.events import EXAMPLE_COMMITMENT, EXAMPLE_ID, OnTimeout, Result
from cardledger.domain.go_fish.moves import Ask
from cardledger.domain.go_fish.view import TableView
from cardledger.domain.markers import Instant, example, published_as
from cardledger.domain.shapes import EXAMPLE_HASH, EXAMPLE_TIME, Json, Position, Progress, SeatView
from cardledger.domain.values import OpenSet
from cardledger.service.store.stored import JoinPolicy


@published_as("Seat")
@example(kind="human", name="Ada")
class NamedSeat(SeatView):
    """Who sits in a seat."""

    name: Annotated[str | None, "Null if none was given, or once it is erased."]
    player_id: NotRequired[Annotated[str, "Shown to the operator only."]]
    reserved: NotRequired[Annotated[bool, "There, and true, while it waits for one player."]]


@example(
    id=EXAMPLE_ID,
    game="go_fish",
    status="playing",
    version=7,
    seats=[example_of(NamedSeat), {"kind": "bot", "name": "Bot", "level": "normal"}],
    turn=0,
    deadline=None,
    created_at=EXAMPLE_TIME,
    updated_at=EXAMPLE_TIME,
    result=None,
    rematch_id=None,
)
class GameSummary(Progress):
    """What a "my games" screen needs."""

    seats: Annotated[list[NamedSeat], "By seat, counting from 0."]
    rematch_id: Annotated[str | None, "The follow-up game, once someone has asked for it."]
    rated: NotRequired[Annotated[bool, "There, and true, if the game counts for ratings."]]
    pool: NotRequired[Annotated[str, "There if the game is rated, or was given a pool."]]
    metadata: NotRequired[Annotated[Json | None, "Shown to the operator only."]]


@published_as("View")
@example(
    **example_of(GameSummary),
    head=EXAMPLE_HASH,
    commitment=EXAMPLE_COMMITMENT,
    stacked=False,
    options={"hand_size": 5, "lucky_draw": False},
    turn_seconds=None,
    bot_delay_ms=0,
    hints=True,
    you=0,
    table=example_of(TableView),
    legal_moves=[example_of(Ask)],
)
class GameView(GameSummary, Position):
    """All that the caller may know of a game."""

    bot_delay_ms: int
    hints: Annotated[bool, "Whether players may ask for hints."]
    host_seat: NotRequired[Annotated[int, "There if the game has a host."]]
    join_policy: NotRequired[Annotated[JoinPolicy, OpenSet(), "There unless it is `invite`."]]
    fill_with_bots_after: NotRequired[Annotated[int, "Seconds from `created_at`, if it was set."]]
    on_timeout: NotRequired[Annotated[OnTimeout, OpenSet(), "There unless it is `resign`."]]


@example(
    id=EXAMPLE_ID, game="go_fish", version=7, metadata=None, seats=[example_of(NamedSeat)], turn=0
)
class WebhookData(TypedDict):
    """The game that a webhook is about. It never holds a hidden card."""

    id: str
    game: str
    version: Annotated[int, "The entry that caused it. Webhooks may arrive out of order."]
    metadata: Json | None
    seats: Annotated[list[NamedSeat], "As they are at delivery, with their `player_id`s."]
    turn: NotRequired[Annotated[int, "The seat on turn. Not in `game.finished`."]]
    result: NotRequired[Result]
    seat: NotRequired[Annotated[int, "The seat that it is about, if it is about one."]]
    player_id: NotRequired[Annotated[str, "In `seat.left`: who left, if they had an id."]]
    rematch_of: NotRequired[Annotated[str, "In `rematch.offered`: the game that came before."]]
    deadline: NotRequired[Annotated[Instant | None, "In `turn.started` and `turn.expiring`."]]
    connected: NotRequired[
        Annotated[bool, "With `deadline`: whether that player is following the game, at delivery."]
    ]
