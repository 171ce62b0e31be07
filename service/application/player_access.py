"""Issuing a player's tokens, and ending them."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from cardledger.service.application.callers import Caller
from cardledger.service.application.command_handler import CommandHandler, key_reused, retrying
from cardledger.service.application.endings import erase_player
from cardledger.service.application.player_tokens import signed
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.erasures import erased_since
from cardledger.service.store.errors import CorruptGame, GameNotFound

# No request lasts this long.
_LONGEST_REQUEST_MS = 5 * 60 * 1000


class TokenWanted(NamedTuple):
    """A request for a player token, as the API's schema loads it."""

    player_id: str
    name: str | None
    ttl_seconds: int
    revoke: bool


class Issued(NamedTuple):
    token: str
    expires_at: int
    is_repeat: bool


def issue_player_token(
    commands: CommandHandler, wanted: TokenWanted, key: RequestKey | None
) -> Issued:
    store, player_id = commands.store, wanted.player_id
    store.set_clock()
    grant = store.player_keys.grant(
        player_id, store.clock.now(), wanted.ttl_seconds * 1000, key, revoke=wanted.revoke
    )
    if key and grant.fingerprint != key.fingerprint:
        raise key_reused()
    if wanted.revoke:
        # In this order, since a game that is dealt meanwhile moves from the first to the second.
        for status in ("waiting", "playing"):
            for game_id in list(store.listings.in_redis(player_id, status)):
                retrying(partial(_revise, commands, game_id))
    token = signed(grant.key, player_id, wanted.name, grant.expires_at)
    return Issued(token, grant.expires_at, grant.is_repeat)


def repeat_missed_erasure(commands: CommandHandler, caller: Caller) -> None:
    """For a player who has just taken a seat or ticket, and may have been erased meanwhile."""
    store, player = commands.store, caller.player
    if player is None or store.player_keys.current(player.player_id):
        return
    # The key also goes when the last token expires, and they may have come back since an erasure.
    if erased_since(store.backend, [player.player_id], store.clock.now() - _LONGEST_REQUEST_MS):
        erase_player(commands, player.player_id)


def _revise(commands: CommandHandler, game_id: str) -> None:
    """A new revision makes every process check the game's player tokens again."""
    with suppress(GameNotFound, CorruptGame):
        outline = commands.store.reader.outline(game_id)
        with commands.writing(game_id):
            commands.store.writer.amend(outline, outline.info)
