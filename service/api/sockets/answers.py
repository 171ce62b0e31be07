"""What each of a socket's messages does. The order of refusals is that of HTTP."""

from collections.abc import Callable

from cardledger.domain.refusal import InvalidField, Refusal
from cardledger.service import logs
from cardledger.service.api.hooks import as_refusal, log_context
from cardledger.service.api.line import wait_in_line
from cardledger.service.api.services import Services
from cardledger.service.api.sockets.connection import Connection
from cardledger.service.api.sockets.follows import Follow, Follows
from cardledger.service.api.sockets.login import Login
from cardledger.service.api.sockets.messages import PONG, WELCOME, Message, refused_message
from cardledger.service.api.sockets.my_games import MyGames
from cardledger.service.application import playing
from cardledger.service.application.callers import (
    PLAYER,
    READERS,
    SEAT,
    Access,
    Caller,
    role_needed,
)
from cardledger.service.application.playing import Played, PlayMove
from cardledger.service.store.errors import DatabaseUnavailable, StorageUnavailable


class Answers:
    """Only the methods that end in `at_once` never wait."""

    def __init__(
        self, services: Services, connection: Connection, address: str, on_news: Callable[[], None]
    ) -> None:
        self._services = services
        self._connection = connection
        self._address = address
        self._request_id = logs.context.get().get("request_id", "")
        self.login = Login(services, connection, on_news)
        self._follows = Follows(services, connection, self.login, on_news)
        self._my_games = MyGames(services, connection, on_news)

    def answer(self, message: Message) -> None:
        try:
            if self.login.caller:
                self._answer(message, self.login.caller)
            else:
                self._greet(message)
        except Exception as error:
            self.refuse(message, error)
        else:
            self._finish(message)

    def move_at_once(self, message: Message) -> PlayMove | None:
        """The message's command, if it is a move that needs nothing from Redis to be let in."""
        caller, services = self.login.caller, self._services
        if not (caller and message.type == "move" and message.is_well_formed):
            return None
        if not services.batches.can_take(caller, message.body["game_id"]):
            return None
        message.is_counted = services.limiter.hit_at_once(services.token_limit, self.login.token)
        if not message.is_counted:
            return None
        self._follows.hold(message.game_id)
        return message.move_by(caller, services.commands)

    def acknowledge_at_once(self, message: Message, access: Access, played: Played) -> bool:
        """If it does, the message is still to be logged."""
        is_sent = self._follows.acknowledge_at_once(access, played, message.acknowledgement(played))
        if is_sent:
            self._follows.release(message.game_id)
        return is_sent

    def log(self, message: Message) -> None:
        message.log(self._request_id)

    def acknowledge(self, message: Message, access: Access, played: Played) -> None:
        try:
            self._follows.acknowledge(access, played, message.acknowledgement(played))
        except Exception as error:
            self.refuse(message, error)
        else:
            self._finish(message)

    def refuse(self, message: Message, error: Exception) -> None:
        refusal = self._as_refusal(error, message.operation, message.game_id, self._address)
        # A game with no key tells the client that it is not following that game.
        game_id = message.game_id if message.key or message.type == "follow" else None
        self._connection.send(refused_message(refusal, game_id, message.key))
        self._finish(message, refusal.code)
        self.login.after_refusal(error, refusal)

    @property
    def has_news(self) -> bool:
        return bool(self.login.is_in_doubt or self._follows.due or self._my_games.has_news)

    def look_again(self) -> None:
        """At a heartbeat, since notices can be lost."""
        self._follows.look_again()
        self._my_games.look_again()
        self.login.wake()

    def send_news(self) -> None:
        """A little of it, so that messages get their turn. Raises StorageUnavailable."""
        if self.login.is_in_doubt:
            self.login.settle_doubt()
            return
        if follow := next(iter(self._follows.due), None):
            self._send_news_of(follow)
        if self._my_games.has_news and self._connection.is_open:
            self._my_games.send_news()

    def leave(self) -> None:
        self._follows.stop_all()
        self._my_games.stop()
        self.login.leave()

    def _send_news_of(self, follow: Follow) -> None:
        try:
            self._follows.send_news(follow)
        except DatabaseUnavailable:
            # The game is over, so it can wait for the next heartbeat, and live ones need not.
            pass
        except StorageUnavailable:
            follow.wake()
            raise
        except Exception as error:
            self._follows.stop(follow.game_id)
            refusal = self._as_refusal(error, "socket_follow", follow.game_id, None)
            self._connection.send(refused_message(refusal, follow.game_id, None))
            self.login.after_refusal(error, refusal)

    def _as_refusal(
        self, error: Exception, operation: str, game_id: str | None, address: str | None
    ) -> Refusal:
        """A failure is logged with its own game, and not as the handshake's."""
        before = logs.context.set(log_context(self._request_id, operation, game_id))
        try:
            return as_refusal(error, self._services, address, sent_token=True)
        finally:
            logs.context.reset(before)

    def _greet(self, message: Message) -> None:
        if message.type not in ("hello", None):
            raise Refusal("unauthorized", "Begin with a `hello` that has your token.")
        self.login.greet(message.body["token"])
        wait_in_line("welcoming")
        self._connection.send(WELCOME)

    def _answer(self, message: Message, caller: Caller) -> None:
        services, commands, follows = self._services, self._services.commands, self._follows
        if not message.is_counted:
            services.limiter.hit(services.token_limit, self.login.token)
        if not message.is_well_formed:
            self.login.confirm(caller)
            if message.game_id and message.type in ("move", "follow"):
                roles = (SEAT,) if message.type == "move" else READERS
                commands.open(Access(caller, message.game_id, roles))
        body = message.body
        match body["type"]:
            case "move":
                move = message.move_by(caller, commands)
                follows.hold(message.game_id)
                played = playing.play_move(commands, move)
                follows.acknowledge(move.access, played, message.acknowledgement(played))
            case "follow":
                access = Access(caller, body["game_id"], READERS)
                follows.start(access, body["after"], body.get("head"))
            case "unfollow":
                follows.stop(body["game_id"])
            case "follow_me":
                self.login.confirm(caller)
                if not caller.player:
                    raise role_needed((PLAYER,))
                self._my_games.start(caller.player_id)
            case "ping":
                self._connection.send(PONG)
            case _:
                raise InvalidField(("type",), "A socket says `hello` only once.")

    def _finish(self, message: Message, code: str | None = None) -> None:
        self._follows.release(message.game_id)
        message.log(self._request_id, code)
