"""Hints. A worker thinks, so that no request waits behind the `hard` bot."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Queue

import orjson

from cardledger.domain.match.moves import require_turn
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Move
from cardledger.service.application.callers import Access
from cardledger.service.application.command_handler import CommandHandler, retrying
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.store.errors import Conflict, DatabaseNeeded, GameNotFound
from cardledger.service.store.store import Store

PATIENCE_SECONDS = 5
_CHANNEL = "cardledger:hints"


def no_hint() -> Refusal:
    return Refusal("hint_unavailable", "No worker is free to give a hint.")


class HintDesk:
    """The web process's side: it asks a worker, and waits for the answer."""

    def __init__(self, commands: CommandHandler, ask_worker: Callable[[str, str], None]) -> None:
        self._commands = commands
        self._ask_worker = ask_worker
        self._waiting: dict[str, Queue[tuple[str, Move | None]]] = {}
        commands.store.notices.on(_CHANNEL, self._answered)

    def hint(self, access: Access) -> Move:
        return retrying(lambda: self._ask(access))

    def _ask(self, access: Access) -> Move:
        game = self._commands.open(access)
        if not game.info.hints:
            raise Refusal("forbidden", "This game is played without hints.")
        require_turn(game.match, access.caller.seat_in(game))
        ticket = secrets.token_hex(8)
        answers = self._waiting[ticket] = Queue()
        try:
            self._commands.store.notices.connected.wait(1)
            self._ask_worker(access.game_id, ticket)
            head, move = answers.get(timeout=PATIENCE_SECONDS)
        except Empty:
            raise no_hint() from None
        finally:
            del self._waiting[ticket]
        # After another move the hint may be for another seat, and name its cards.
        if move is None or head != game.match.head:
            raise Conflict
        return move

    def _answered(self, notice: str) -> None:
        ticket, head, move = orjson.loads(notice)
        if answers := self._waiting.get(ticket):
            answers.put((head, move))


def answer_hint(store: Store, turn_player: TurnPlayer, game_id: str, ticket: str) -> None:
    """The worker's side."""
    head, move = "", None
    with suppress(GameNotFound, DatabaseNeeded):
        game = store.reader.load(game_id)
        if game.match.turn:
            head, move = game.match.head, turn_player.think(game, "hard").move
    store.notices.publish(_CHANNEL, orjson.dumps([ticket, head, move]).decode())
