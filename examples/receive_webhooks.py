"""Check each webhook's signature, and print the push notification that it calls for."""

import os
import sys
from collections.abc import Iterator
from http.server import BaseHTTPRequestHandler, HTTPServer
from typing import Any

from standardwebhooks import Webhook, WebhookVerificationError

SIGNATURES = Webhook(os.environ["CARDLEDGER_WEBHOOK_SECRET"])
LARGEST_BODY = 64 * 1024

# A real backend keeps these in its database.
handled: set[str] = set()
newest_version: dict[str, int] = {}


def notifications(kind: str, game: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
    if kind == "turn.started":
        yield game["seats"][game["turn"]], "It's your turn."
    elif kind == "game.finished":
        for number, seat in enumerate(game["seats"]):
            yield seat, "You won!" if number in game["result"]["winners"] else "The game is over."


def handle(webhook_id: str, webhook: dict[str, Any]) -> None:
    game = webhook["data"]
    # A webhook may come twice, or after a newer one.
    if webhook_id in handled or game["version"] < newest_version.get(game["id"], 0):
        return
    for seat, text in notifications(webhook["type"], game):
        if "player_id" in seat:
            print(f"Push to {seat['player_id']}: {text}", flush=True)
    handled.add(webhook_id)
    newest_version[game["id"]] = game["version"]


class Receiver(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        try:
            length = int(self.headers.get("Content-Length", 0))
            # The signature covers the bytes as they were sent, so check it before any parsing.
            body = self.rfile.read(length if 0 <= length <= LARGEST_BODY else 0)
            webhook = SIGNATURES.verify(body, dict(self.headers))
        except (WebhookVerificationError, ValueError):
            self.send_response_only(401)
        else:
            handle(self.headers["webhook-id"], webhook)
            self.send_response_only(204)
        self.end_headers()


class Server(HTTPServer):
    # A worker opens up to 64 connections at once, and the default lets only 5 wait.
    request_queue_size = 128


if __name__ == "__main__":
    Server(("127.0.0.1", int(sys.argv[1])), Receiver).serve_forever()
