"""Short ways to play, and to read what a server says."""

import json
from contextlib import contextmanager

from prometheus_client.parser import text_string_to_metric_families

from tests.support.club import BOT, HUMAN, feed_events
from tests.support.processes import eventually
from tests.support.retrying import bearer


class Table:
    """A game of Go Fish, which any instance can be asked about."""

    def __init__(self, client, seats=(HUMAN, HUMAN), **settings):
        body = {"game": "go_fish", "seats": seats, **settings}
        created = client.post("/v1/games", json=body).raise_for_status().json()
        self.id, self.tokens = created["id"], created["seat_tokens"]
        self.path = f"/v1/games/{self.id}"

    def view(self, client):
        return client.get(self.path).raise_for_status().json()

    def next_move(self, client, choice=0):
        """A legal move, as arguments for `client.post`."""
        headers = bearer(self.tokens[self.view(client)["turn"]])
        move = client.get(self.path, headers=headers).json()["legal_moves"][choice]
        return {"url": f"{self.path}/moves", "json": move, "headers": headers}

    def move(self, client, choice=0):
        return client.post(**self.next_move(client, choice)).raise_for_status().json()["entry"]

    def await_end(self, client):
        eventually(lambda: self.view(client)["status"] == "finished", what="the end of the game")

    @contextmanager
    def feed(self, client):
        """Its events, once it has caught up."""
        with client.stream("GET", f"{self.path}/feed") as response:
            events = feed_events(response.raise_for_status())
            next(name for name, _ in events if name == "view")
            yield events


def bots_play_a_game(client):
    table = Table(client, [BOT, BOT])
    table.await_end(client)
    return table


def keyed(request, key):
    return {**request, "headers": {**request["headers"], "Idempotency-Key": key}}


def refusal(response):
    return response.status_code, response.json().get("code")


def log_lines(process):
    return [json.loads(line) for line in process.output().splitlines() if line.startswith("{")]


def metric(client, name, **labels):
    text = client.get("/metrics").raise_for_status().text
    return sum(
        sample.value
        for family in text_string_to_metric_families(text)
        for sample in family.samples
        if sample.name == f"cardledger_{name}" and labels.items() <= sample.labels.items()
    )
