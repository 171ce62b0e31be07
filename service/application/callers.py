"""Who is calling, and what each caller may do."""

from hashlib import sha256
from typing import NamedTuple

from cardledger.domain.refusal import Refusal
from cardledger.service.application.player_tokens import PlayerToken
from cardledger.service.application.tokens import Token
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import StoredGame

OPERATOR, SEAT, SPECTATOR, GUEST = "operator", "seat", "spectator", "guest"
PLAYER = "player"
READERS = (OPERATOR, SEAT, SPECTATOR)

_CREDENTIALS = {
    OPERATOR: "an API key",
    SEAT: "a seat's token",
    SPECTATOR: "the spectator token",
    PLAYER: "a player token",
}


class Caller(NamedTuple):
    role: str
    # What idempotency keys are scoped to. All of a seat's tokens share one.
    identity: str
    token: Token | None = None
    player: PlayerToken | None = None

    @classmethod
    def holding(cls, token: Token) -> "Caller":
        return cls(SPECTATOR if token.seat is None else SEAT, _identity_of(token.seat), token)

    @classmethod
    def signed_in(cls, player: PlayerToken) -> "Caller":
        return cls(PLAYER, player.player_id, player=player)

    @property
    def credential(self) -> str | None:
        """The token that it sent, of any kind."""
        held = self.token or self.player
        return held.text if held else None

    @property
    def player_token(self) -> PlayerToken:
        if self.player is None:
            raise ValueError(f"A {self.role} has no player_id.")
        return self.player

    @property
    def player_id(self) -> str:
        return self.player_token.player_id

    @property
    def seat(self) -> int:
        """A seat token's seat. Where the caller may be a player, use `seat_in`."""
        if self.token is None or self.token.seat is None:
            raise ValueError(f"A {self.role} has no seat.")
        return self.token.seat

    def until_expiry(self, seconds: float) -> float:
        """A wait, cut short if the caller's token ends sooner."""
        return min(seconds, self.player.seconds_left) if self.player else seconds

    def place_in(self, game: StoredGame) -> int | None:
        """The caller's seat, even if it is only reserved for them."""
        if self.player is None:
            return self.token.seat if self.token else None
        return game.info.seat_of(self.player.player_id)

    def seat_in(self, game: StoredGame) -> int:
        if (seat := self.place_in(game)) is None:
            raise ValueError(f"This {self.role} has no seat.")
        return seat

    def role_in(self, game: StoredGame) -> str:
        """A player is a seat once seated, watches while it is reserved, and is else a guest."""
        if self.player is None:
            return self.role
        if (seat := self.place_in(game)) is None:
            return GUEST
        return SEAT if game.match.seats[seat].kind == "human" else SPECTATOR

    def key_owner_in(self, game: StoredGame) -> "Caller":
        """Whose idempotency keys it uses. A player shares those of its seat's tokens."""
        if self.player and self.role_in(game) == SEAT:
            return Caller(SEAT, _identity_of(self.seat_in(game)))
        return self

    def request_key(self, key: str, request: bytes) -> RequestKey:
        name = sha256(f"{self.role}\n{self.identity}\n{key}".encode()).digest()
        return RequestKey(name[:14], sha256(request).digest()[:8])

    def sees_as(self, game: StoredGame) -> int | None:
        """The seat whose cards this caller sees. One who resigned only watches until the end."""
        match, seat = game.match, self.place_in(game)
        if seat is None or (self.player and self.role_in(game) != SEAT):
            return None
        return None if match.seats[seat].resigned and match.turn else seat


class Access(NamedTuple):
    """A caller's attempt on a game, at something that only `roles` may do.

    A player counts by its `role_in` the game. PLAYER admits one whose seat is only reserved, too.
    """

    caller: Caller
    game_id: str
    roles: tuple[str, ...]

    def check_credential(self) -> None:
        """As much as can be judged before the game is read."""
        if self.caller.role == GUEST and GUEST not in self.roles:
            raise credential_needed(self.roles)
        if self.caller.token and self.caller.token.game_id != self.game_id:
            raise Refusal("unauthorized", "This token belongs to another game.")

    def check(self, game: StoredGame) -> None:
        if self.caller.token and not self.caller.token.opens(game):
            raise Refusal("unauthorized", "This token is not valid, or has been revoked.")
        if self.caller.player:
            self.caller.player.confirm(game)
            self._check_player(self.caller.role_in(game))
        elif self.caller.role not in self.roles:
            raise role_needed(self.roles)

    def _check_player(self, role: str) -> None:
        if role in self.roles or GUEST in self.roles:
            return
        if role == GUEST:
            raise Refusal("forbidden", "This player has no seat in this game.")
        if PLAYER in self.roles:
            return
        if SEAT in self.roles:
            raise Refusal("forbidden", "This player has not yet taken their seat in this game.")
        raise role_needed(self.roles)


def admitted(roles: tuple[str, ...]) -> tuple[str, ...]:
    """`roles`, and the player wherever it can act as one of them."""
    return (*roles, PLAYER) if PLAYER not in roles and {SEAT, SPECTATOR} & {*roles} else roles


def credential_needed(roles: tuple[str, ...]) -> Refusal:
    return Refusal(
        "unauthorized", f"Send {_either(admitted(roles))} as `Authorization: Bearer ...`."
    )


def role_needed(roles: tuple[str, ...]) -> Refusal:
    return Refusal("forbidden", f"This needs {_either(roles)}.")


def _identity_of(seat: int | None) -> str:
    return f"seat {seat}"


def _either(roles: tuple[str, ...]) -> str:
    *others, last = (_CREDENTIALS[role] for role in roles if role != GUEST)
    return f"{', '.join(others)} or {last}" if others else last
