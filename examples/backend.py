"""All that an app's backend must do: sign players in, and turn webhooks into pushes."""

import json
import os
import sys
from collections.abc import Iterator
from hashlib import sha256
from typing import Any
from urllib.request import Request, urlopen

from flask import Flask, abort, request
from standardwebhooks import Webhook, WebhookVerificationError

SERVER = os.environ.get("SERVER", "http://127.0.0.1:8000")
API_KEY = os.environ["API_KEY"]
SIGNATURES = Webhook(os.environ["CARDLEDGER_WEBHOOK_SECRET"])

app = Flask(__name__)
app.config["MAX_CONTENT_LENGTH"] = 64 * 1024

# A real backend keeps these in its database.
push_addresses: dict[str, str] = {}
handled: set[str] = set()
newest_version: dict[str, int] = {}


@app.post("/sign-in")
def sign_in() -> Any:
    """An account is a secret that the app made up. Put your own sign-in in its place."""
    secret = text_field("secret", 32, 256)
    name, push_address = text_field("name", 1, 64), text_field("push_address", 1, 256)
    player_id = "u-" + sha256(secret.encode()).hexdigest()[:24]
    push_addresses[player_id] = push_address
    return post("/v1/player-tokens", {"player_id": player_id, "name": name})


@app.post("/hooks")
def receive_webhook() -> Any:
    try:
        # The signature covers the bytes as they were sent, so check it before any parsing.
        webhook = SIGNATURES.verify(request.get_data(), dict(request.headers))
    except (WebhookVerificationError, ValueError):
        abort(401)
    game, webhook_id = webhook["data"], request.headers["webhook-id"]
    # A webhook may come twice, or after a newer one.
    if webhook_id not in handled and game["version"] >= newest_version.get(game["id"], 0):
        for seat, text in notifications(webhook["type"], game):
            if address := push_addresses.get(game["seats"][seat].get("player_id")):
                push(address, text)
        handled.add(webhook_id)
        newest_version[game["id"]] = game["version"]
    return "", 204


def notifications(kind: str, game: dict[str, Any]) -> Iterator[tuple[int, str]]:
    seats = range(len(game["seats"]))
    if kind == "match.found":
        yield game["seat"], "Your game is ready."
    elif kind == "turn.started" and not game["connected"]:
        yield game["turn"], "It's your turn."
    elif kind == "turn.expiring":
        yield game["turn"], "Your time is running out."
    elif kind == "rematch.offered":
        yield from ((seat, "Play again?") for seat in seats if seat != game["seat"])
    elif kind == "game.finished":
        # A seat is still open if its player declined, or never came.
        for seat in (it for it in seats if game["seats"][it]["kind"] == "human"):
            yield seat, "You won!" if seat in game["result"]["winners"] else "The game is over."


def push(address: str, text: str) -> None:
    """Here you would call Apple's or Google's push service."""
    sys.stdout.write(f"Push to {address}: {text}\n")
    sys.stdout.flush()


def text_field(name: str, least: int, most: int) -> str:
    body = request.get_json()
    value = body.get(name) if isinstance(body, dict) else None
    if not (isinstance(value, str) and least <= len(value) <= most and value.isprintable()):
        abort(422, f"{name} must be {least} to {most} printable characters.")
    return value


def post(path: str, body: dict[str, Any]) -> Any:
    headers = {"Authorization": f"Bearer {API_KEY}", "Content-Type": "application/json"}
    with urlopen(Request(SERVER + path, json.dumps(body).encode(), headers), timeout=10) as reply:
        return json.load(reply)


if __name__ == "__main__":
    app.run("127.0.0.1", int(sys.argv[1]))
