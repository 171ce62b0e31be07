"""Seat and spectator tokens. Each is signed with its game's own key, so none is stored."""

import hmac
import re
from functools import lru_cache
from typing import NamedTuple, Self

from cardledger.domain import base64url
from cardledger.service.store import keys
from cardledger.service.store.stored import StoredGame

_SPECTATOR = "s"
_TOKEN = re.compile(rf"clt_({keys.GAME_ID.pattern})_([0-9s])_([0-9]{{1,9}})_[A-Za-z0-9_-]{{32}}")


class Token(NamedTuple):
    """What a token claims to be. `opens` checks the claim."""

    text: str
    game_id: str
    seat: int | None
    number: int

    @classmethod
    def parse(cls, text: str) -> Self | None:
        if not (parts := _TOKEN.fullmatch(text)):
            return None
        game_id, holder, number = parts.groups()
        return cls(text, game_id, None if holder == _SPECTATOR else int(holder), int(number))

    def opens(self, game: StoredGame) -> bool:
        return hmac.compare_digest(self.text, token_for(game, self.seat, self.number)) and (
            self.seat is None or self.number >= game.info.occupants[self.seat].oldest_token
        )


def token_for(game: StoredGame, seat: int | None, number: int = 0) -> str:
    return _signed(game.info.token_key, game.match.id, seat, number)


@lru_cache(maxsize=4096)
def _signed(key: str, game_id: str, seat: int | None, number: int) -> str:
    claim = f"clt_{game_id}_{_SPECTATOR if seat is None else seat}_{number}_"
    signature = hmac.digest(key.encode(), claim.encode(), "sha256")
    return claim + base64url.encode(signature[:24])
