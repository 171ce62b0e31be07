"""0.1.0's ways into the command handler, from before there were commands."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardledger.domain.match import hosting
from cardledger.domain.match.moves import decide, require_version
from cardledger.domain.shapes import Move
from cardledger.service import metrics
from cardledger.service.application import endings, rematching, seating
from cardledger.service.application.callers import OPERATOR, Access, Caller
from cardledger.service.application.command_handler import Change, CommandHandler, Done
from cardledger.service.application.hints import HintDesk
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import StoredGame

MoveReader = Callable[[str], Any]


class _Command(NamedTuple):
    access: Access
    key: RequestKey | None
    decider: Callable[[StoredGame], Change]

    def decide(self, game: StoredGame) -> Change:
        return self.decider(game)


def change(
    self: CommandHandler,
    access: Access,
    key: RequestKey | None,
    decide: Callable[[StoredGame], Change],
) -> Done:
    return self.handle(_Command(access, key, decide))


def is_repeat(self: CommandHandler, game_id: str, key: RequestKey | None) -> bool:
    if key is None:
        return False
    game, keyed = self.store.reader.load_with_outcome(game_id, key.name)
    return keyed is not None and self.repeat_of(game, key, keyed).is_repeat


def play(
    keeper: CommandHandler, access: Access, key: RequestKey | None, read_move: MoveReader
) -> Done:
    done = change(keeper, access, key, lambda game: _judge(game, access, read_move))
    if not done.is_repeat:
        metrics.MOVES.labels(done.game.match.game.name).inc()
    return done


def dry_run(keeper: CommandHandler, access: Access, read_move: MoveReader) -> None:
    _judge(keeper.open(access), access, read_move)


def abort(keeper: CommandHandler, access: Access, key: RequestKey | None) -> Done:
    return keeper.handle(endings.Abort(access, key))


def start_with_bots(
    keeper: CommandHandler, access: Access, key: RequestKey | None, level: str
) -> Done:
    return keeper.handle(seating.StartWithBots(access, key, level))


def rematch(keeper: CommandHandler, access: Access, key: RequestKey | None, entropy: str) -> Done:
    game, seat, repeated, _ = rematching.rematch(
        keeper, access, key, rematching.RematchWish(entropy)
    )
    return Done(game, seat, repeated)


def take_reserved_seat(keeper: CommandHandler, game_id: str, seat: int, entropy: str) -> Done:
    def take(game: StoredGame) -> Change:
        return Change(hosting.join(game.match, game.seed, seat, entropy), outcome=seat)

    server = Caller(OPERATOR, "server")
    key = server.request_key(f"seat {seat}", b"")
    return change(keeper, Access(server, game_id, (OPERATOR,)), key, take)


def hint(self: HintDesk, access: Access) -> Move:
    return self.advice(access).move


def _judge(game: StoredGame, access: Access, read_move: MoveReader) -> Change:
    move = require_version(game.match, read_move(game.match.game.name))
    return Change(decide(game.match, game.seed, access.caller.seat, move))
