"""Finding the games that follow on from a game. They all have its tag."""

import hmac
from contextlib import suppress

from cardledger.service.store import keys
from cardledger.service.store.backend import Backend
from cardledger.service.store.batching import RedisCommand
from cardledger.service.store.departures import Departures
from cardledger.service.store.errors import GameNotFound, StorageUnavailable
from cardledger.service.store.reader import GameReader
from cardledger.service.store.stored import GameInfo

# In a game's details: later rematches whose own parents were deleted, and offers called off.
_ADOPTED = "adopted"
_ATTEMPTS = 25


def rematch_id_of(game_id: str, info: GameInfo) -> str:
    """The id that a game's rematch has, or will have. Nobody can guess it without the key."""
    offer = f"rematch {info.offers_called_off}" if info.offers_called_off else "rematch"
    name = hmac.digest(info.token_key.encode(), offer.encode(), "sha256")
    return keys.game_id(keys.tag_of(game_id), name)


class Rematches:
    def __init__(self, backend: Backend, reader: GameReader, departures: Departures) -> None:
        self._departures = departures
        self._backend = backend
        self._reader = reader

    def followers_of(self, game_id: str, info: GameInfo) -> list[str]:
        """A game's rematch, and those that it has adopted.

        Whatever changes the answer also changes the game's position. So the answer still holds
        in a commit that expects the position at which `info` was read.
        """
        followers = self.adopted_by(game_id)
        if info.rematch_id:
            return [info.rematch_id, *followers]
        # 0.1.0 made a rematch and then linked it, and may have stopped in between.
        unlinked = rematch_id_of(game_id, info)
        with suppress(GameNotFound):
            if self._reader.remains(unlinked).info.rematch_of == game_id:
                return [unlinked, *followers]
        return followers

    def adopted_by(self, game_id: str) -> list[str]:
        details = keys.own("game", game_id)
        for _ in range(_ATTEMPTS):
            revision, adopted = self._backend.call("HMGET", details, "revision", _ADOPTED)
            try:
                if not revision and (archived := self._departures.details(game_id)):
                    revision, adopted = archived.position.revision, archived.adopted
            except GameNotFound:
                return []
            if revision:
                return list(adopted.decode().split()) if adopted else []
        raise StorageUnavailable("the game moved during every attempt to read it")


def adoption_write(game_id: str, adopted: list[str]) -> RedisCommand:
    """It belongs in a commit that also amends the game's info."""
    details = keys.own("game", game_id)
    return (
        ("HSET", details, _ADOPTED, " ".join(adopted)) if adopted else ("HDEL", details, _ADOPTED)
    )
