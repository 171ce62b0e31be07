"""People who keep asking for quick matches, and what must hold of their tickets afterwards."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

from tests.support import family
from tests.support.promises import RESUME_SECONDS

PATH = "/v1/matchmaking"
_POOL = "quick"
# The first is alone in its queue, so a worker makes its games. Web processes make the last's.
_WISHES = (
    {"players": 3, "bots_after_seconds": 1},
    {"players": 2, "bots_after_seconds": 1},
    {"players": 2, "bots_after_seconds": 0},
)
_SEEKERS = len(_WISHES)
_LONGEST_PAUSE = 2.0
_CANCELLED_SHARE = 0.3


class Seekers:
    """Each ticket is a new player's, so a game shows whose tickets it was made for."""

    def __init__(self, client, seed):
        # The last that was heard of each player's ticket.
        self.tickets = {}
        self._client, self._seed = client, seed
        self._closing = threading.Event()
        self._threads = ThreadPoolExecutor(_SEEKERS)

    def __enter__(self):
        self._running = [self._threads.submit(self._seek, number) for number in range(_SEEKERS)]
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._threads.shutdown(wait=False)

    def finish(self):
        self._closing.set()
        for seeker in self._running:
            seeker.result(3 * RESUME_SECONDS)

    def games(self, club):
        return [game for game in club.listed() if game.get("pool") == _POOL]

    def broken(self, club):
        """Call it once they have finished."""
        seats = {}
        for game in self.games(club):
            for number, seat in enumerate(game["seats"]):
                if seat["kind"] == "human":
                    seats.setdefault(seat["player_id"], []).append((game["id"], number))
        for player, ticket in self.tickets.items():
            owed = [(ticket["game_id"], ticket["seat"])] if ticket["status"] == "matched" else []
            if ticket["status"] == "searching":
                yield f"{player}'s search never ended"
            if seats.get(player, []) != owed:
                yield f"{player}'s ticket is {ticket['status']}, and has seats {seats.get(player)}"
            if (later := self._read(ticket)) != ticket:
                yield f"{player}'s ticket was {ticket}, and is now {later}"

    def _seek(self, seeker):
        rng = Random(f"{self._seed}:seeker {seeker}")
        for number in count():
            if self._closing.wait(rng.uniform(0, _LONGEST_PAUSE)):
                return
            player = f"seeker-{seeker}-{number}"
            wish = {"game": "go_fish", "pool": _POOL, "player_id": player, **_WISHES[seeker]}
            ticket = self._client.post(PATH, wish).raise_for_status().json()
            if rng.random() < _CANCELLED_SHARE:
                time.sleep(rng.uniform(0, 1.2))
                cancelled = self._client.delete(f"{PATH}/{ticket['ticket_id']}")
                ticket = cancelled.raise_for_status().json()
            # By polls and not by time, since a poll is retried for as long as a fault lasts.
            for _ in range(2 * RESUME_SECONDS):
                if ticket["status"] == "searching":
                    ticket = self._read(ticket, wait=1)
            self.tickets[player] = ticket
            if ticket["game_id"]:
                # Nobody plays it, so it would count as stuck.
                self._client.post(f"/v1/games/{ticket['game_id']}/abort", {})

    def _read(self, ticket, **query):
        return self._client.get(f"{PATH}/{ticket['ticket_id']}", **query).raise_for_status().json()


def kill_matcher(stage, rng):
    """A web process or a worker, between picking a table and making its game."""

    def has_picked(request, reply):
        return b":match:line:" in request and b"seeker-" in reply

    family.kill(stage.freeze_in_a_job(rng.choice(["web", "cardledger-swept"]), rng, has_picked))
