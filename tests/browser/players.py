"""People with player tokens. Each has an id of their own, since tests share a server."""

import secrets

from tests.browser.deals import GO_FISH


class Player:
    def __init__(self, operator, name, prefix="u", **token):
        self.operator = operator
        self.name = name
        self.id = f"{prefix}-{secrets.token_hex(4)}"
        self.token = self.new_token(**token)
        self.seat = {"kind": "human", "player_id": self.id, "name": name}

    def new_token(self, **more):
        body = {"player_id": self.id, **({"name": self.name} if self.name else {}), **more}
        return self.operator.post("/v1/player-tokens", json=body).raise_for_status().json()["token"]

    def ask(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.token}"}
        reply = self.operator.request(method, f"/v1/{path}", json=body, headers=headers)
        return reply.raise_for_status().json() if reply.content else None

    def play(self, game_id, kind, **details):
        return self.ask("POST", f"games/{game_id}/moves", {"type": kind, **details})

    def signs_in(self, visitor):
        visitor.open(f"/#token={self.token}")
        visitor.sees("h1", f"Signed in as {self.name or self.id}")

    def meets(self, *others, **settings):
        """The id of a new game of Go Fish, in which this player is first to move."""
        seats = [self.seat, *(getattr(other, "seat", other) for other in others)]
        body = {"game": "go_fish", "seats": seats, **settings}
        return self.operator.post("/v1/games", json=body).raise_for_status().json()["id"]

    def meets_with_known_cards(self, other):
        return self.meets(other, stacked_decks=[GO_FISH.split()])

    def beats(self, other, **settings):
        game_id = self.meets(other, **settings)
        other.play(game_id, "resign")
        return game_id

    def games_counted(self):
        return sum(game["played"] for game in self.ask("GET", "stats")["games"])


def panel(visitor, title):
    return visitor.page.get_by_role("region", name=title)


def rows(visitor):
    return visitor.page.locator(".game-row")


def stored(visitor):
    return visitor.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
