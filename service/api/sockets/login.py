"""Whose a socket is, and closing it once that token is no good."""

import math
import time
from collections.abc import Callable
from contextlib import suppress

from cardledger.domain.refusal import Refusal
from cardledger.service.api.credentials import claimed_by
from cardledger.service.api.problems import kind_of
from cardledger.service.api.services import Services
from cardledger.service.api.sockets.connection import Closing, Connection
from cardledger.service.api.sockets.messages import refused_message
from cardledger.service.application.callers import (
    PLAYER,
    READERS,
    SEAT,
    SPECTATOR,
    Access,
    Caller,
    role_needed,
)
from cardledger.service.store.errors import GameNotFound, StorageUnavailable
from cardledger.service.store.stored import Position, StoredGame


class Login:
    """With a seat's or a spectator's token, it is one of that game's watchers."""

    # It is sent no views.
    seat: int | None = None

    def __init__(
        self, services: Services, connection: Connection, on_doubt: Callable[[], None]
    ) -> None:
        self._services = services
        self._connection = connection
        self._on_doubt = on_doubt
        # Both are set by a good `hello`.
        self.caller: Caller | None = None
        self.token = ""
        self.game_id = ""
        self._is_following = False
        self._stop_listening: Callable[[], None] | None = None
        # Counted, since one may arise while the last is being settled.
        self._doubts = self._settled = 0
        # When `hello` began to read its game, and what it found. Any news makes that void.
        self._read_at = -math.inf
        self._position: Position | None = None

    @property
    def seconds_left(self) -> float:
        return self.caller.player.seconds_left if self.caller and self.caller.player else math.inf

    @property
    def is_in_doubt(self) -> bool:
        """Whether the token may have ended. Nothing is pushed until that is settled."""
        return self._doubts != self._settled or not self.seconds_left

    def greet(self, token: str) -> None:
        services = self._services
        caller = claimed_by(token, services)
        if not caller.credential:
            raise role_needed((SEAT, SPECTATOR, PLAYER))
        services.limiter.hit(services.token_limit, token)
        # Before the check, so that no revocation falls in between.
        if caller.token:
            self.game_id = caller.token.game_id
            services.watchers.add(self)
        else:
            self._stop_listening = services.player_news.listen(caller.player_id, self.doubt)
        self._read_at = time.monotonic()
        if game := self.confirm(caller):
            self._position = game.position
        services.watchers.take_place(token)
        self.caller, self.token = caller, token

    def game_just_read(self, game_id: str) -> StoredGame | None:
        """For a `follow` that had come when `hello` read its game, and so needs no newer read."""
        if game_id != self.game_id or self._connection.heard_at >= self._read_at:
            return None
        game = self._services.store.cache.get(game_id)
        return game if game and game.position == self._position else None

    def leave(self) -> None:
        if self._stop_listening:
            self._stop_listening()
        if self.game_id:
            self._services.watchers.remove(self)
        if self.caller:
            self._services.watchers.leave_place(self.token)

    def wake(self, game: StoredGame | None = None) -> None:
        self._read_at = -math.inf
        if self._is_following:
            return
        token = self.caller and self.caller.token
        if not (game and token and token.opens(game)):
            self.doubt()

    def end(self) -> None:
        """A drain ends the whole socket."""

    def note_follows(self, count: int) -> None:
        """A follow checks its game's own token at each change, and may end before it has."""
        if self._is_following and not count:
            self.doubt()
        self._is_following = bool(self.game_id and count)

    def confirm(self, caller: Caller) -> StoredGame | None:
        """Raises a Refusal unless its token is good now. Gives the game, if the token has one."""
        if caller.player:
            caller.player.confirm()
        elif caller.token:
            try:
                return self._services.commands.open(Access(caller, caller.token.game_id, READERS))
            except GameNotFound:
                raise Refusal("unauthorized", "This token's game no longer exists.") from None
        return None

    def doubt(self) -> None:
        self._doubts += 1
        self._on_doubt()

    def settle_doubt(self) -> None:
        """Raises StorageUnavailable, and the doubt then stands."""
        if refusal := self._fault():
            self._connection.send(refused_message(refusal, None, None))
            self._close(refusal)

    def after_refusal(self, error: Exception, sent: Refusal) -> None:
        """Closes the socket if it is the token itself that is wrong, and not only one use of it."""
        if not self.caller:
            self._close(sent)
        elif isinstance(error, Refusal) and error.code in ("unauthorized", "not_found"):
            self.doubt()
            with suppress(StorageUnavailable):
                if refusal := self._fault():
                    self._close(refusal)

    def _fault(self) -> Refusal | None:
        doubts = self._doubts
        try:
            if self.caller:
                self.confirm(self.caller)
        except Refusal as refusal:
            return refusal
        self._settled = doubts
        return None

    def _close(self, refusal: Refusal) -> None:
        may_pass = kind_of(refusal.code).status >= 429
        code = Closing.TRY_AGAIN if may_pass else Closing.UNAUTHORIZED
        self._connection.close(code, refusal.code)
