"""Hints. A worker thinks, so that no request waits behind the `hard` bot."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cardledger.domain.ledger.labels import player_labels
from cardledger.domain.match.bots import Advice
from cardledger.domain.match.moves import require_turn
from cardledger.domain.refusal import Refusal
from cardledger.service.application.callers import Access
from cardledger.service.application.command_handler import CommandHandler, retrying
from cardledger.service.application.turns import TurnPlayer
from cardledger.service.application.worker_answers import WorkerAnswers, send_answer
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
        self._answers = WorkerAnswers(commands.store.notices, _CHANNEL)

    def advice(self, access: Access) -> Advice:
        return retrying(lambda: self._ask(access))

    def _ask(self, access: Access) -> Advice:
        game = self._commands.open(access)
        if not game.info.hints:
            raise Refusal("forbidden", "This game is played without hints.")
        require_turn(game.match, access.caller.seat_in(game))
        answer = self._answers.wait_for(partial(self._ask_worker, access.game_id), PATIENCE_SECONDS)
        if answer is None:
            raise no_hint()
        head, move, reason = answer
        # After another move the hint may be for another seat, and name its cards.
        if move is None or head != game.match.head:
            raise Conflict
        return Advice(move, reason)


def answer_hint(store: Store, turn_player: TurnPlayer, game_id: str, question_id: str) -> None:
    """The worker's side."""
    head, move, reason = "", None, None
    with suppress(GameNotFound, DatabaseNeeded):
        game = store.reader.load(game_id)
        if game.match.turn:
            names = player_labels(occupant.name for occupant in game.info.occupants)
            head, (move, reason, _) = game.match.head, turn_player.advise(game, "hard", names)
    send_answer(store.notices, _CHANNEL, question_id, head, move, reason)
