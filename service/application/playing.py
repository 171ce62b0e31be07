"""A person's move."""

from collections.abc import Callable

from cardledger.domain.match.decision import Decision
from cardledger.domain.match.moves import decide
from cardledger.domain.refusal import Refusal
from cardledger.domain.shapes import Move
from cardledger.service import metrics
from cardledger.service.application.callers import Access
from cardledger.service.application.keeper import Change, Done, Keeper
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import StoredGame

# Gives the request's move for the named game, or refuses it. It is called only once the credential
# and the idempotency key have been judged.
MoveReader = Callable[[str], Move]


def play(keeper: Keeper, access: Access, key: RequestKey | None, read_move: MoveReader) -> Done:
    """The outcome is the seq of the move's entry."""
    done = keeper.change(access, key, lambda game: Change(_judge(game, access, read_move)))
    if not done.replayed:
        metrics.MOVES.labels(done.game.match.game.name).inc()
    return done


def dry_run(keeper: Keeper, access: Access, read_move: MoveReader) -> None:
    _judge(keeper.open(access), access, read_move)


def _judge(game: StoredGame, access: Access, read_move: MoveReader) -> Decision:
    match = game.match
    move = read_move(match.game.name)
    expected = move.pop("expected_version", match.version)
    if expected != match.version:
        raise Refusal(
            "version_conflict",
            f"The game is at version {match.version}, not {expected}. Look again before moving.",
        )
    return decide(match, game.seed, access.caller.seat, move)
