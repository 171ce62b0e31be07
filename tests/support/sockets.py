"""A real WebSocket client in a test's own words. Every message is held to the spec."""

import json
import uuid
from contextlib import contextmanager

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.contract import conforming

UNAUTHORIZED = 4401
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "A" * 22 + "==",
}
_PATIENCE_SECONDS = 20


def socket_url(url):
    return f"{str(url).rstrip('/').replace('http', 'ws', 1)}/v1/socket"


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.text = ""

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def next(self, kind=None):
        text = self.connection.recv(_PATIENCE_SECONDS)
        self.text += text
        message = conforming("ServerMessage", json.loads(text))
        assert kind in (None, message["type"]), message
        return message

    def refusal(self):
        problem = self.next("refused")["problem"]
        return problem["status"], problem["code"]

    def follow(self, game, **fields):
        self.send("follow", game_id=game.id, **fields)
        return self.next("update")

    def send_move(self, game, move, key=None):
        self.send("move", game_id=game.id, key=key or str(uuid.uuid4()), move=move)

    def play(self, game, move, key=None):
        key = key or str(uuid.uuid4())
        self.send_move(game, move, key)
        update = self.next("update")
        assert update["key"] == key
        return update

    def catch_up(self, version):
        """The entries that come until the view is at this version."""
        entries = []
        while True:
            update = self.next("update")
            entries += update["entries"]
            if update["view"]["version"] >= version and not update.get("more"):
                return entries

    def so_far(self):
        """What has been sent and not yet read."""
        self.send("ping")
        return list(iter(self.next, {"type": "pong"}))

    def rest(self):
        """What is sent before the server closes, and its close code."""
        messages = []
        try:
            while True:
                messages.append(self.next())
        except ConnectionClosed as closed:
            return messages, closed.rcvd.code if closed.rcvd else None

    def last_words(self):
        """The codes of the refusals that come before the close, and its code."""
        messages, code = self.rest()
        return [message["problem"]["code"] for message in messages], code


@contextmanager
def opened(server, token=None, **options):
    """`server` is a `Remote` or a URL. With a token, it has been welcomed."""
    url = server if isinstance(server, str) else server.http.base_url
    options = {"proxy": None, "open_timeout": _PATIENCE_SECONDS, "max_queue": None, **options}
    with connect(socket_url(url), **options) as connection:
        socket = Socket(connection)
        if token:
            socket.send("hello", token=token)
            socket.next("welcome")
        yield socket


@contextmanager
def seated(server, game, who):
    """Following the game, with its first update read."""
    with opened(server, game.credential(who)) as socket:
        socket.follow(game)
        yield socket
