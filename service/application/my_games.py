"""A player's own list of games."""

from collections.abc import Sequence
from typing import Annotated, NotRequired, cast

from cardledger.domain.declarations import example_of
from cardledger.domain.markers import example
from cardledger.domain.shapes import Json, Summary
from cardledger.service.application.invites import invite_code_of
from cardledger.service.application.shapes import GameSummary
from cardledger.service.application.views import with_info
from cardledger.service.store.archive import Search
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo


@example(**example_of(GameSummary), you=0)
class MyGame(GameSummary):
    """A game in which the player has a seat, or has one reserved."""

    you: Annotated[int, "The player's seat. While it is only reserved, its `kind` is `open`."]
    invite_code: NotRequired[Annotated[str, "There while a reserved seat can be joined."]]
    rematch_of: NotRequired[
        Annotated[str, "There while the seat can be taken by asking this game for a rematch."]
    ]


def page(
    store: Store,
    player_id: str,
    *,
    status: str | None = None,
    my_turn: bool = False,
    cursor: str | None = None,
    limit: int,
) -> Json:
    # Only a game in play has a turn, so the finished ones need not be read.
    if my_turn and status not in (None, "playing"):
        return {"games": [], "next_cursor": None}
    search = Search(player_id, "playing" if my_turn else status, sort="updated", on_turn=my_turn)
    found = store.finder.page(search, cursor, limit)
    games = [item(player_id, *game) for game in found.games]
    return {"games": games, "next_cursor": found.next_cursor}


def items(store: Store, player_id: str, game_ids: Sequence[str]) -> list[MyGame]:
    """Those of the games that are in Redis, and are still the player's."""
    found = (item(player_id, *game) for game in store.listings.describe(list(game_ids)))
    return [game for game in found if game]


def item(player_id: str, summary: Summary, info: GameInfo) -> MyGame | None:
    """None unless the game is the player's."""
    if (seat := info.seat_of(player_id)) is None:
        return None
    shown = cast(MyGame, {**with_info(summary, info, for_operator=False), "you": seat})
    if summary["status"] == "waiting" and summary["seats"][seat]["kind"] == "open":
        if code := invite_code_of(info):
            shown["invite_code"] = code
        elif info.rematch_of:
            shown["rematch_of"] = info.rematch_of
    return shown
