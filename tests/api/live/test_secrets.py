"""Nothing that leaves the service holds a hidden card, an invite code or another's token."""

import re
from contextlib import ExitStack

import pytest

from cardledger.domain.cards import CARDS
from tests.support.clients import API_KEY, GUEST, HUMAN, KINGS, OPEN, OPERATOR, PLAYER, SPECTATOR
from tests.support.feeds import following
from tests.support.processes import eventually
from tests.support.receiver import SECRET
from tests.support.sockets import seated
from tests.support.tables import DRAW, ask, cards, discard, undo

pytestmark = pytest.mark.xdist_group("pair")

SEATS = {0: 0, 1: 1, PLAYER: 1}
READERS = (*SEATS, SPECTATOR, OPERATOR)

# Each seat's turn, a move that the rules refuse, the cards that all then know, and each seat's own.
SCRIPTS = {
    "go_fish": (
        ([ask("K")], [ask("9")]),
        ask("A"),
        ("", "7H 7S KD 2C 3C JC", "7C 9D 9H 4S 5S JD"),
    ),
    "hand_and_foot": (
        ([DRAW, KINGS, undo(), discard("4C")], [DRAW, discard("9C")]),
        {"type": "take_train", "count": 1},
        ("KH 4C 9C", "QH 5C 8C 8D", "9D 7C 7D"),
    ),
}


def cards_in(text):
    # Hyphens and underscores keep a token from being read as cards. The options price a joker.
    return set(re.findall(r"[\w-]+", text.replace('"JOKER":', ""))) & set(CARDS)


def everything_asked_by(who, game, refused_move):
    version = game.view()["version"]
    answers = [
        *(game.get(who, route) for route in ("", "/events", "/hint", "/record")),
        *(game.get(who, at=seq) for seq in range(1, version + 1)),
        *(game.get(who, at=version, seat=seat) for seat in (0, 1)),
        game.get(who, "/events", after=version, wait=0.01),
        game.move(who, refused_move),
        game.client.get("/v1/games", by=game.credential(who), limit=3),
        game.client.get("/v1/me/games", by=game.credential(who)),
    ]
    return "".join(f"{answer.headers} {answer.body.decode()}" for answer in answers)


@pytest.mark.parametrize("name", SCRIPTS)
def test_no_output_carries_what_its_reader_may_not_know(pair, here, there, name):
    turns, refused_move, (public, *own) = SCRIPTS[name]
    game = getattr(here, name)(HUMAN, OPEN)
    game.join(by=API_KEY, player_id=game.id).ok()
    game.credentials[PLAYER] = here.player_token(game.id)
    with ExitStack() as stack:
        feeds = {
            who: stack.enter_context(
                following(game.via(there), None, access_token=game.credential(who))
            )
            for who in READERS
        }
        sockets = {who: stack.enter_context(seated(here, game, who)) for who in READERS[:3]}
        # The first turn is played over HTTP, and the second on the socket.
        game.play(0, *turns[0])
        for move in turns[1]:
            sockets[1].send_move(game, move)
        sockets[1].so_far()
        version = game.view()["version"]
        for feed in feeds.values():
            feed.catch_up(version)
        for socket in sockets.values():
            socket.send_move(game, refused_move)
            socket.send("follow", game_id=game.id)
            assert socket.so_far()[-1]["entries"][-1]["seq"] == version
    seen = {who: feeds[who].text + everything_asked_by(who, game, refused_move) for who in READERS}
    for who, socket in sockets.items():
        assert cards_in(socket.text) >= cards_in(feeds[who].text)
        seen[who] += socket.text

    preview = f"/v1/invites/{game.invite_code}"
    astray = (preview, f"{preview}/x", f"/v1/games/{game.credential(0)}", f"/{game.invite_code}")
    headers = {"X-Forwarded-For": "192.0.2.9"}
    seen[GUEST] = "".join(here.get(it, by=None, headers=headers).body.decode() for it in astray)
    with here.connect() as connection:
        connection.sendall(f"GET {preview}?access_token={API_KEY} NOT HTTP\r\n\r\n".encode())
        seen[GUEST] += connection.recv(4096).decode()
    eventually(lambda: len(pair.receiver.about(game.id)) >= 4)
    seen["webhooks"] = str(pair.receiver.about(game.id))
    seen["logs"] = here.server.output() + there.server.output()
    assert game.id in seen["logs"]

    secrets = [*filter(None, game.credentials.values()), game.invite_code, SECRET]
    game.abort()
    secrets.append(game.record()["seed"])
    for who, text in seen.items():
        known = "" if who in ("webhooks", "logs") else public
        known += f" {own[SEATS[who]]}" if who in SEATS else ""
        assert cards_in(text) <= set(cards(known)), who
        assert [secret for secret in secrets if secret in text] == [], who
    assert all(cards_in(seen[who]) >= set(cards(own[seat])) for who, seat in SEATS.items())
