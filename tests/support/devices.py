"""A club's players and spectators on the socket, which recover as the docs advise."""

import json
import time
from contextlib import ExitStack, contextmanager, suppress

from websockets.exceptions import WebSocketException
from websockets.protocol import State
from websockets.sync.client import connect

from tests.support.retrying import HANG_SECONDS, Attempt
from tests.support.sockets import socket_url

_BROKEN = (OSError, EOFError, WebSocketException)


@contextmanager
def _greeted(client, token):
    with connect(socket_url(client.any_url()), proxy=None, open_timeout=HANG_SECONDS) as connection:
        connection.send(json.dumps({"type": "hello", "token": token}))
        yield connection


class Device:
    """One seat's socket. After a failure it repeats the move over HTTP, with the same key."""

    def __init__(self, client, game_id, token):
        self._client, self._game_id, self.token = client, game_id, token
        self._connection, self._open = None, ExitStack()

    def move(self, move, key):
        """The status, and what HTTP would have as the body."""
        began, status, body = time.time(), None, None
        with suppress(*_BROKEN):
            status, body = self._attempt(move, key)
        what = f"a socket's move in {self._game_id}"
        problem = json.dumps(body["problem"]) if status and status >= 500 else ""
        self._client.attempts.append(Attempt(what, began, time.time(), 0, status, problem))
        if status and status < 500:
            return status, body
        # A late answer would be taken for that of the next move.
        self.close()
        return self.move_over_http(move, key)

    def move_over_http(self, move, key):
        reply = self._client.post(f"/v1/games/{self._game_id}/moves", move, self.token, key)
        return reply.status_code, reply.json()

    def close(self):
        self._open.close()

    def _attempt(self, move, key):
        if not self._connection or self._connection.state is not State.OPEN:
            self._connection = self._open.enter_context(_greeted(self._client, self.token))
            if (answer := self._receive())["type"] != "welcome":
                return answer["problem"]["status"], answer
        message = {"type": "move", "game_id": self._game_id, "key": key, "move": move}
        self._connection.send(json.dumps(message))
        answer = self._receive()
        assert answer["key"] == key, answer
        if answer["type"] == "refused":
            return answer["problem"]["status"], answer
        self._client.socket_moves += 1
        [entry] = answer["entries"]
        return 200, {"entry": entry, "view": answer["view"]}

    def _receive(self):
        return json.loads(self._connection.recv(HANG_SECONDS))


def follow_once(client, game, token):
    """Add to what the spectator holds, until the connection fails. True if the game is over."""
    held = game.followed
    resume = {"after": held[-1]["seq"], "head": held[-1]["hash"]} if held else {}
    with suppress(*_BROKEN), _greeted(client, token) as connection:
        connection.send(json.dumps({"type": "follow", "game_id": game.id, **resume}))
        while not client.closed.is_set():
            with suppress(TimeoutError):
                message = json.loads(connection.recv(1))
                if message["type"] == "refused":
                    return False
                if message["type"] == "reset":
                    held.clear()
                if message["type"] == "update":
                    held += message["entries"]
                    if message["view"]["status"] == "finished" and "more" not in message:
                        return True
    return False
