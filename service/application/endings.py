"""Ending and erasing: abort, delete, erasing a player, and retention."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from cardledger.domain.match import hosting
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Summary
from cardledger.domain.times import parse_time
from cardledger.service.application.callers import OPERATOR, Access, Caller
from cardledger.service.application.command_handler import Change, CommandHandler, retrying
from cardledger.service.application.matchmaking import erase_tickets
from cardledger.service.application.schedule import DAY_MS
from cardledger.service.application.seating import is_in_charge
from cardledger.service.application.webhooks import pattern_naming
from cardledger.service.store.commit import Commit, RequestKey
from cardledger.service.store.erasures import note_erasure
from cardledger.service.store.errors import (
    CorruptGame,
    DatabaseNeeded,
    DatabaseUnavailable,
    GameNotFound,
    StorageUnavailable,
)
from cardledger.service.store.store import Store
from cardledger.service.store.stored import GameInfo, Outline, StoredGame
from cardledger.service.store.writer import amendment

_EXPIRED_PER_TAG = 10
_ERASING_ROUNDS = 25


@dataclass(frozen=True)
class Abort:
    access: Access
    key: RequestKey | None

    def decide(self, game: StoredGame) -> Change:
        require_right_to_abort(self.access.caller, game)
        return Change(hosting.call_off(game.match, "aborted"))


def require_right_to_abort(caller: Caller, game: StoredGame) -> None:
    if not is_in_charge(caller, game):
        raise Refusal("forbidden", "Only the host or the operator may abort a game.")
    if caller.role != OPERATOR and game.match.moved_at:
        raise Refusal("forbidden", "After the deal, only the operator may abort a game.")


def delete_game(commands: CommandHandler, game_id: str) -> None:
    """Erase a game and all that points to it. It works on a damaged game, too."""
    store = commands.store
    status = store.reader.remains(game_id).summary["status"]  # Raises GameNotFound.
    _delete_if(commands, game_id, lambda _summary: True)
    if store.archive and status not in ("waiting", "playing"):
        # The game is hidden already, and the archiver deletes its copy if this can't.
        with suppress(DatabaseUnavailable):
            store.archive.follow(store.archive_outbox, [game_id])


def erase_player(commands: CommandHandler, player_id: str) -> None:
    def without_player(info: GameInfo) -> GameInfo:
        occupants = tuple(
            them.nobody() if them.player_id == player_id else them for them in info.occupants
        )
        return replace(info, occupants=occupants)

    def erase_from(game_ids: list[str]) -> None:
        for game_id in game_ids:
            try:
                _amend(commands, game_id, without_player)
            except CorruptGame:
                damaged.append(game_id)

    store = commands.store
    store.player_keys.destroy(player_id)
    note_erasure(store.backend, player_id)
    # Before the games are listed, since a ticket could still make one.
    erase_tickets(store, player_id)
    # Until its parent is amended, a rematch can be made that copies the player. So the listing is
    # read again until all that is left in it is damaged or gone.
    tried: list[str] = []
    damaged: list[str] = []
    for _ in range(_ERASING_ROUNDS):
        # Redis first, so that its games are done even while the database is down.
        damaged.clear()
        listed = list(store.listings.in_redis(player_id))
        erase_from(listed)
        if store.archive or store.departures.have_begun():
            archived = sorted(set(store.listings.archived(player_id)).difference(listed))
            erase_from(_findable(store, archived))
            listed += archived
            store.departures.archive.follow(store.archive_outbox, listed)
        if listed == tried:
            break
        tried = listed
    else:
        raise StorageUnavailable("the player's games changed during every attempt")
    # Last, since a player can leave a game for as long as it names them.
    for member in store.webhooks.matching(pattern_naming(player_id)):
        store.webhooks.clear(member)
    if damaged:
        raise CorruptGame(f"the player could not be erased from {', '.join(damaged)}")


def expired_games(commands: CommandHandler) -> list[str]:
    """Some of the finished games that retention no longer keeps."""
    cutoff = _retention_cutoff(commands)
    if cutoff is None:
        return []
    listings = commands.store.listings
    # Sweepers and bot workers have no archive, so that a slow database can't make a turn late.
    ended = listings.ended_between if commands.store.archive else listings.ended_in_redis
    return ended(0, cutoff, _EXPIRED_PER_TAG)


def delete_expired_games(commands: CommandHandler) -> int:
    """Returns how many it deleted."""
    commands.store.set_clock()

    def has_expired(summary: Summary) -> bool:
        # A game that was deleted since it was listed may have been made anew, with the same id.
        if summary.get("updated_at") is None:
            return True  # Its summary is damaged, so the listing is all there is to go by.
        cutoff = _retention_cutoff(commands) or 0
        return summary["status"] == "finished" and parse_time(summary["updated_at"]) < cutoff

    deleted = 0
    for game_id in expired_games(commands):
        # If a rematch or parent of it is in the archive, the game is left to the archiver.
        with suppress(DatabaseNeeded):
            deleted += _delete_if(commands, game_id, has_expired)
    return deleted


def _findable(store: Store, archived: list[str]) -> list[str]:
    """After Redis was restored, the archiver may not yet have told it of the later games."""
    known = store.archive_outbox.revisions(archived).keys() | store.departures.deleted(archived)
    store.departures.note(game_id for game_id in archived if game_id not in known)
    return archived


def _retention_cutoff(commands: CommandHandler) -> int | None:
    days = commands.lifetimes.retention_days
    return None if days is None else commands.store.clock.now() - int(days * DAY_MS)


def _delete_if(
    commands: CommandHandler, game_id: str, is_doomed: Callable[[Summary], bool]
) -> bool:
    store = commands.store

    def attempt() -> bool:
        doomed = store.reader.remains(game_id)
        if not is_doomed(doomed.summary):
            return False
        amendments = list(_closing_the_gap(store, game_id, doomed.info))
        webhooks = store.webhooks.members_of(game_id)
        with commands.writing_all(dict.fromkeys([game_id, *(it.game_id for it in amendments)])):
            store.writer.delete(doomed, webhooks, amendments)
        return True

    with suppress(GameNotFound):
        return retrying(attempt)
    return False


def _closing_the_gap(store: Store, game_id: str, info: GameInfo) -> Iterator[Commit]:
    """A deleted game's parent adopts its rematches, so that a revocation still reaches them."""
    parent_id = info.rematch_of
    parent = _sound_outline(store, parent_id) if parent_id else None
    orphans = []
    for follower_id in store.rematches.followers_of(game_id, info):
        if follower := _sound_outline(store, follower_id):
            orphans.append(follower_id)
            adopter = parent_id if parent else None
            yield amendment(follower, replace(follower.info, rematch_of=adopter))
    if parent_id and parent:
        link = None if parent.info.rematch_id == game_id else parent.info.rematch_id
        others = [it for it in store.rematches.adopted_by(parent_id) if it != game_id]
        yield amendment(parent, replace(parent.info, rematch_id=link), others + orphans)


def _sound_outline(store: Store, game_id: str) -> Outline | None:
    try:
        return store.reader.outline(game_id)
    except (GameNotFound, CorruptGame):
        return None


def _amend(commands: CommandHandler, game_id: str, amended: Callable[[GameInfo], GameInfo]) -> None:
    def attempt() -> None:
        with suppress(GameNotFound):
            outline = commands.store.reader.outline(game_id)
            with commands.writing(game_id):
                commands.store.writer.amend(outline, amended(outline.info))

    retrying(attempt)
