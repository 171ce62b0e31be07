"""Who is calling, and what each caller may do."""

from hashlib import sha256
from typing import NamedTuple

from cardledger.domain.refusal import Refusal
from cardledger.service.application.tokens import Token
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import StoredGame

OPERATOR, SEAT, SPECTATOR, GUEST = "operator", "seat", "spectator", "guest"
READERS = (OPERATOR, SEAT, SPECTATOR)

_CREDENTIALS = {OPERATOR: "an API key", SEAT: "a seat's token", SPECTATOR: "the spectator token"}


class Caller(NamedTuple):
    role: str
    # What idempotency keys are scoped to. All of a seat's tokens share one.
    identity: str
    token: Token | None = None

    @classmethod
    def holding(cls, token: Token) -> "Caller":
        return cls(SPECTATOR if token.seat is None else SEAT, f"seat {token.seat}", token)

    @property
    def seat(self) -> int:
        if self.token is None or self.token.seat is None:
            raise ValueError(f"A {self.role} has no seat.")
        return self.token.seat

    def request_key(self, key: str, request: bytes) -> RequestKey:
        name = sha256(f"{self.role}\n{self.identity}\n{key}".encode()).digest()
        return RequestKey(name[:14], sha256(request).digest()[:8])

    def sees_as(self, game: StoredGame) -> int | None:
        """The seat whose cards this caller sees. One who resigned only watches until the end."""
        if self.role != SEAT:
            return None
        match = game.match
        return None if match.seats[self.seat].resigned and match.turn else self.seat


class Access(NamedTuple):
    """A caller's attempt on a game, at something that only `roles` may do."""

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
        if self.caller.role not in self.roles:
            raise role_needed(self.roles)


def credential_needed(roles: tuple[str, ...]) -> Refusal:
    return Refusal("unauthorized", f"Send {_either(roles)} as `Authorization: Bearer ...`.")


def role_needed(roles: tuple[str, ...]) -> Refusal:
    return Refusal("forbidden", f"This needs {_either(roles)}.")


def _either(roles: tuple[str, ...]) -> str:
    return " or ".join(_CREDENTIALS[role] for role in roles if role != GUEST)
