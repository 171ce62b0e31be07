"""Playing a game to its end over HTTP, knowing no rules."""

from random import Random

from tests.support.random_games import random_move

ADA, BOT = {"kind": "human", "name": "Ada"}, {"kind": "bot"}
SHORT = {
    "go_fish": {},
    "hand_and_foot": {"packs": 2, "hand_size": 7, "foot_size": 5, "minimums": [30]},
}


def bearer(credential):
    return {"Authorization": f"Bearer {credential}"}


def ok(response):
    assert response.status_code in (200, 201), response.text
    return response.json()


def create(client, game, seats, **settings):
    body = {"game": game, "seats": seats, "options": SHORT.get(game, {}), **settings}
    return ok(client.post("/v1/games", json=body))


def play_to_the_end(client, game_id, tokens):
    """Play each seat that has a token, wait for the others, and give the last view."""
    rng, url = Random(1), f"/v1/games/{game_id}"
    view = ok(client.get(url))
    while view["status"] != "finished":
        assert view["status"] == "playing"
        if (token := tokens[view["turn"]]) is None:
            page = ok(client.get(f"{url}/events", params={"after": view["version"], "wait": 30}))
            assert page["entries"], "the bot did not move"
            view = page["view"]
        elif view["you"] != view["turn"]:
            view = ok(client.get(url, headers=bearer(token)))
        else:
            move = random_move(rng, view["legal_moves"])
            view = ok(client.post(f"{url}/moves", json=move, headers=bearer(token)))["view"]
    return view
