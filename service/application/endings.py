"""Ending and erasing: abort, delete, erasing a player, and retention."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from domain.match import hosting
from service.application.callers import Access
from service.application.keeper import Change, Done, Keeper, retrying
from service.application.schedule import DAY_MS
from service.store.commit import RequestKey
from service.store.errors import CorruptGame, GameNotFound
from service.store.stored import GameInfo

_EXPIRED_PER_TAG = 10


def abort(keeper: Keeper, access: Access, key: RequestKey | None) -> Done:
    return keeper.change(access, key, lambda game: Change(hosting.call_off(game.match, "aborted")))


def delete_game(keeper: Keeper, game_id: str) -> None:
    """Erase a game and all that points to it. It works on a damaged game, too."""
    store = keeper.store
    info = store.reader.remains(game_id).info
    # Pointers go first, so that a delete that is cut short can be repeated.
    if info.rematch_of:
        with suppress(CorruptGame):
            _amend(keeper, info.rematch_of, lambda parent: replace(parent, rematch_id=None))
    if info.rematch_id:
        with suppress(CorruptGame):
            _amend(keeper, info.rematch_id, lambda child: replace(child, rematch_of=None))

    def attempt() -> None:
        with suppress(GameNotFound), keeper.writing(game_id):
            store.writer.delete(store.reader.remains(game_id), store.webhooks.members_of(game_id))

    retrying(attempt)


def erase_player(keeper: Keeper, player_id: str) -> None:
    def without_player(info: GameInfo) -> GameInfo:
        occupants = tuple(
            replace(them, name=None, player_id=None) if them.player_id == player_id else them
            for them in info.occupants
        )
        return replace(info, occupants=occupants)

    damaged = []
    for game_id in keeper.store.listings.games_of(player_id):
        try:
            _amend(keeper, game_id, without_player)
        except CorruptGame:
            damaged.append(game_id)
    if damaged:
        raise CorruptGame(f"the player could not be erased from {', '.join(damaged)}")


def expired_games(keeper: Keeper) -> list[str]:
    """Some of the finished games that retention no longer keeps."""
    days = keeper.lifetimes.retention_days
    if days is None:
        return []
    cutoff = keeper.store.clock.now() - int(days * DAY_MS)
    return keeper.store.listings.ended_between(0, cutoff, _EXPIRED_PER_TAG)


def delete_expired_games(keeper: Keeper) -> None:
    keeper.store.set_clock()
    for game_id in expired_games(keeper):
        with suppress(GameNotFound):
            delete_game(keeper, game_id)


def _amend(keeper: Keeper, game_id: str, amended: Callable[[GameInfo], GameInfo]) -> None:
    def attempt() -> None:
        with suppress(GameNotFound):
            outline = keeper.store.reader.outline(game_id)
            with keeper.writing(game_id):
                keeper.store.writer.amend(outline, amended(outline.info))

    retrying(attempt)
