"""One web process with 10,000 idle sockets: `scripts/bench sockets`."""

import resource
import selectors
import socket
import time
from urllib.parse import urlsplit

import orjson
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from benchmarks.harness import HUMAN, Client, Server, Table, cardledger, report

SOCKETS = 10_000
# Long enough for each to have two heartbeats, and to be closed if it had missed the first.
SECONDS = 35


class Idler:
    """Follows one game, and answers pings."""

    def __init__(self, server: Server, game_id: str, token: str) -> None:
        port = urlsplit(server.url).port
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.messages = 0
        self._protocol = protocol = ClientProtocol(parse_uri(f"ws://localhost:{port}/v1/socket"))
        protocol.send_request(protocol.connect())
        self._flush()
        self.read()
        protocol.send_text(orjson.dumps({"type": "hello", "token": token}))
        protocol.send_text(orjson.dumps({"type": "follow", "game_id": game_id}))
        self._flush()
        while self.messages < 2:
            self.read()

    def read(self) -> None:
        protocol = self._protocol
        protocol.receive_data(data := self.socket.recv(65536))
        if not data or protocol.close_expected():
            raise SystemExit(
                f"A socket was closed: {protocol.close_rcvd or protocol.handshake_exc}"
            )
        frames = [event for event in protocol.events_received() if isinstance(event, Frame)]
        self.messages += sum(frame.opcode is Opcode.TEXT for frame in frames)
        self._flush()

    def _flush(self) -> None:
        self.socket.sendall(b"".join(self._protocol.data_to_send()))


def answer_pings(idlers: selectors.BaseSelector, patience: float) -> None:
    for key, _ in idlers.select(patience):
        key.data.read()


def main() -> None:
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (SOCKETS + 1000, hard))
    with cardledger(CARDLEDGER_BOT_WORKERS="0") as server, selectors.DefaultSelector() as idlers:
        client, empty = Client(server.url), server.web_megabytes()
        # Two for each game, half of the games of each kind.
        for number in range(SOCKETS // 2):
            table = Table(client, ("go_fish", "hand_and_foot")[number % 2], [HUMAN, HUMAN])
            for token in table.tokens:
                idler = Idler(server, table.id, token)
                idlers.register(idler.socket, selectors.EVENT_READ, idler)
            answer_pings(idlers, 0)

        web, stop_at = server.web_process(), time.monotonic() + SECONDS
        web.cpu_percent()
        while time.monotonic() < stop_at:
            answer_pings(idlers, 0.1)
        megabytes = server.web_megabytes()
        measured = f"{megabytes:.0f} MB, against {empty:.0f} MB with none"
        report(f"web memory with {len(idlers.get_map()):,} sockets", measured, met=megabytes < 500)
        report("their heartbeats", f"{web.cpu_percent():.0f}% of a core")


if __name__ == "__main__":
    main()
