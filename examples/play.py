"""Play a whole game against a bot, through a client generated from openapi.yaml."""

import os
import random
import sys
from typing import TypeVar
from uuid import uuid4

from cardledger_client import AuthenticatedClient, models
from cardledger_client.api.lobby import create_game
from cardledger_client.api.play import play_move
from cardledger_client.api.updates import get_events
from httpx import Timeout

SERVER = os.environ.get("SERVER", "http://127.0.0.1:8000")
WAIT_SECONDS = 25

T = TypeVar("T")


def client_with(credential: str | None) -> AuthenticatedClient:
    return AuthenticatedClient(
        SERVER,
        token=credential or "",
        prefix="Bearer" if credential else "",
        timeout=Timeout(WAIT_SECONDS + 10),
        raise_on_unexpected_status=True,
    )


def accepted(reply: T | models.Problem | None) -> T:
    if isinstance(reply, models.Problem):
        sys.exit(f"{reply.code}: {reply.detail}")
    assert reply is not None
    return reply


def new_game(name: str) -> models.NewGoFishGame | models.NewHandAndFootGame:
    ada, bot = models.HumanSeat("human", name="Ada"), models.BotSeat("bot")
    if name == "go_fish":
        return models.NewGoFishGame("go_fish", [ada, bot])
    one_round = models.HandAndFootOptions(minimums=[50])
    return models.NewHandAndFootGame("hand_and_foot", [ada, bot], options=one_round)


def tell(entry: models.Entry) -> None:
    for event in entry.events:
        match event:
            case models.AskedEvent():
                print(f"Seat {event.seat} asks for {event.rank}.")
            case models.BookLaidEvent() | models.BookCompletedEvent():
                print(f"Seat {event.seat} has a book of {event.rank}.")
            case models.DiscardedEvent():
                print(f"Seat {event.seat} discards {event.card}.")
            case models.GameFinishedEvent():
                print(f"The game is over ({event.reason}). Scores: {event.scores}")
            case _:
                pass  # Later versions add types, so this must never be an error.


def play(name: str) -> None:
    operator = client_with(os.environ.get("API_KEY"))
    game: models.CreatedGame = accepted(create_game.sync(client=operator, body=new_game(name)))
    seat, seen = client_with(game.seat_tokens[0]), 0
    print(f"Game {game.id}")
    while True:
        page: models.EntryPage = accepted(
            get_events.sync(game.id, client=seat, after=seen, wait=WAIT_SECONDS)
        )
        for entry in page.entries:
            tell(entry)
            seen = entry.seq
        if page.more:
            continue
        if page.view.status == models.ViewStatus.FINISHED:
            return
        if moves := [m for m in page.view.legal_moves if not isinstance(m, models.UndoMove)]:
            move = random.choice(moves)
            accepted(play_move.sync(game.id, client=seat, body=move, idempotency_key=str(uuid4())))


if __name__ == "__main__":
    if sys.argv[1:] not in (["go_fish"], ["hand_and_foot"]):
        sys.exit("Usage: play.py go_fish|hand_and_foot")
    play(sys.argv[1])
