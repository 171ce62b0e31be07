"""Player tokens. Each is signed with its player's own key, so none is stored."""

import hmac
import re
from dataclasses import dataclass, field

from cardledger.domain import base64url
from cardledger.domain.refusal import Refusal
from cardledger.service.store import keys
from cardledger.service.store.player_keys import REVOCATIONS_CHANNEL
from cardledger.service.store.store import Store
from cardledger.service.store.stored import StoredGame

# The player's id, name and expiry, and the signature.
_TOKEN = re.compile(r"clp_([\w-]{2,700})\.([\w-]{0,350})\.([0-9]{1,15})\.[\w-]{32}", re.ASCII)
_MOST_CONFIRMED = 50_000


@dataclass(frozen=True, slots=True)
class PlayerToken:
    """What a token claims to be. `confirm` checks the claim."""

    text: str = field(repr=False)
    player_id: str
    name: str | None
    expires_at: int
    checker: "PlayerTokens" = field(repr=False, compare=False)

    def confirm(self, game: StoredGame | None = None) -> None:
        """Raises a Refusal unless it is good now. A `game` that was just read may save a trip."""
        self.checker.confirm(self, game)

    def is_confirmed_for(self, game: StoredGame) -> bool:
        """Whether a move in this game needs no trip to Redis to be let in."""
        return game.match.status == "playing" and self.checker.remembers(self, game)

    def require_unexpired(self) -> None:
        if not self.seconds_left:
            raise Refusal("unauthorized", "This token has expired. Get a new one.")

    @property
    def seconds_left(self) -> float:
        return max(0, self.expires_at - self.checker.now()) / 1000


class PlayerTokens:
    """Checks tokens against Redis, but only once for each revision of a live game.

    Revoking gives each of the player's live games a new revision. So a move that was let in from
    memory fails to commit, and an ordinary move needs no trip to Redis for its token.
    """

    def __init__(self, store: Store) -> None:
        self._keys = store.player_keys
        self._clock = store.clock
        # Tokens and revisions, by the digest of the player's id.
        self._confirmed: dict[str, set[tuple[str, bytes]]] = {}
        self._count = 0
        # For a revocation whose process died before it had reached the games.
        store.notices.on(REVOCATIONS_CHANNEL, self._forget)
        store.notices.on_connect(self._confirmed.clear)

    def now(self) -> int:
        return self._clock.now()

    def parse(self, text: str) -> PlayerToken | None:
        if not (parts := _TOKEN.fullmatch(text)):
            return None
        try:
            player_id, name = (base64url.decode(it).decode() for it in parts.group(1, 2))
        except ValueError:
            return None
        return PlayerToken(text, player_id, name or None, int(parts[3]), self)

    def confirm(self, token: PlayerToken, game: StoredGame | None) -> None:
        token.require_unexpired()
        if game is None or game.match.status == "finished":
            self._confirm_in_redis(token)
            return
        if not self.remembers(token, game):
            self._confirm_in_redis(token)
            self._count = (self._count + 1) % _MOST_CONFIRMED
            if not self._count:
                self._confirmed.clear()
            known = self._confirmed.setdefault(keys.digest(token.player_id), set())
            known.add((token.text, game.revision))

    def remembers(self, token: PlayerToken, game: StoredGame) -> bool:
        return (token.text, game.revision) in self._confirmed.get(keys.digest(token.player_id), ())

    def _confirm_in_redis(self, token: PlayerToken) -> None:
        key = self._keys.current(token.player_id)
        if not key or not hmac.compare_digest(
            token.text, signed(key, token.player_id, token.name, token.expires_at)
        ):
            raise Refusal("unauthorized", "This token is not valid, or has been revoked.")

    def _forget(self, player: str) -> None:
        self._confirmed.pop(player, None)


def signed(key: bytes, player_id: str, name: str | None, expires_at: int) -> str:
    who = ".".join(base64url.encode(it.encode()) for it in (player_id, name or ""))
    claim = f"clp_{who}.{expires_at}."
    return claim + base64url.encode(hmac.digest(key, claim.encode(), "sha256")[:24])
