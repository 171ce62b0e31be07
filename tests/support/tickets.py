"""Quick match in a test's own words."""

from dataclasses import dataclass

from tests.support.clients import API_KEY, OPERATOR, Client, Game

PATH = "/v1/matchmaking"


@dataclass(frozen=True)
class Ticket:
    client: Client
    # The reply to the request for it.
    first: dict

    @property
    def id(self):
        return self.first["ticket_id"]

    @property
    def path(self):
        return f"{PATH}/{self.id}"

    @property
    def now(self):
        return self.client.get(self.path).ok()

    @property
    def status(self):
        return self.now["status"]

    @property
    def game(self):
        return Game(self.client, self.now["game_id"], {OPERATOR: API_KEY})

    def cancel(self):
        return self.client.delete(self.path).ok()


def search(client, player_id, key=None, **wish):
    body = {"game": "go_fish", "player_id": player_id, "name": player_id.capitalize(), **wish}
    return Ticket(client, client.post(PATH, body, key=key).ok())


def seated(*tickets):
    """Who is in each ticket's seat. They must be all of the people in one game."""
    assert len({it.now["game_id"] for it in tickets}) == 1
    seats = tickets[0].game.view()["seats"]
    assert sum(seat["kind"] == "human" for seat in seats) == len(tickets)
    return [seats[it.now["seat"]]["player_id"] for it in tickets]
