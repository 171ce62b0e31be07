"""What a game's readers can pass on, so that others may join or watch."""

from contextlib import suppress

from cardledger.domain.shapes import Json
from cardledger.service.application.callers import SPECTATOR, Caller
from cardledger.service.application.invites import invite_code_of
from cardledger.service.application.tokens import token_for
from cardledger.service.store.errors import GameNotFound
from cardledger.service.store.store import Store
from cardledger.service.store.stored import StoredGame


def links_for(store: Store, caller: Caller, game: StoredGame) -> Json:
    for_rematch = None
    if game.info.rematch_id:
        with suppress(GameNotFound):
            for_rematch = token_for(store.reader.load(game.info.rematch_id), None)
    return {
        "invite_code": None if caller.role == SPECTATOR else invite_code_of(game.info),
        "spectator_token": token_for(game, None),
        "rematch_spectator_token": for_rematch,
    }
