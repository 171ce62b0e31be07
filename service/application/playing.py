"""A person's move."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Final, NamedTuple, Self

from cardledger.domain.game import MATCH_MOVES, Game
from cardledger.domain.games import every_version
from cardledger.domain.match.moves import decide, require_move, require_version
from cardledger.domain.refusal import InvalidField, Refusal
from cardledger.domain.shapes import Entry, Json
from cardledger.service import metrics
from cardledger.service.application.callers import Access
from cardledger.service.application.command_handler import Change, CommandHandler
from cardledger.service.store.commit import RequestKey
from cardledger.service.store.stored import StoredGame


@dataclass(slots=True)
class PlayMove:
    access: Final[Access]
    key: Final[RequestKey | None]
    # The body as it came, and what the schema of all games' moves made of it. A refusal waits
    # here, because a wrong credential or a used key is to be reported first.
    sent: Final[object]
    parsed: Final[Json | Refusal]

    def decide(self, game: StoredGame) -> Change:
        match = game.match
        _require_own_type(match.game, self.sent)
        if isinstance(self.parsed, Refusal):
            raise self.parsed
        move = require_version(match, self.parsed)
        if move["type"] in _types_with_several_shapes():
            # The schema allows any of them, and this game's rules have one.
            require_move(match.game, move)
        return Change(decide(match, game.seed, self.access.caller.seat_in(game), move))


class Played(NamedTuple):
    game: StoredGame
    entry: Entry
    is_repeat: bool

    @classmethod
    def last_in(cls, game: StoredGame) -> Self:
        return cls(game, game.recent[-1], is_repeat=False)


def play_move(commands: CommandHandler, move: PlayMove) -> Played:
    game, seq, is_repeat = commands.handle(move)
    if is_repeat:
        return Played(game, commands.store.reader.entry(game, seq), is_repeat=True)
    count_moves([game])
    return Played.last_in(game)


def count_moves(games: Sequence[StoredGame]) -> None:
    """One move has been accepted in each."""
    names = [game.match.game.name for game in games]
    for name in set(names):
        metrics.moves_in(name).inc(names.count(name))


def check_move(commands: CommandHandler, move: PlayMove) -> None:
    """Raises the refusal that the move would get, and plays nothing."""
    move.decide(commands.open(move.access))


@cache
def _types_with_several_shapes() -> set[str]:
    shapes = [item for rules in every_version() for item in rules.move_shapes.items()]
    one_of_each = dict(shapes)
    return {kind for kind, shape in shapes if shape.declared is not one_of_each[kind].declared}


def _require_own_type(rules: Game, sent: object) -> None:
    types = [*rules.move_shapes, *MATCH_MOVES]
    if isinstance(sent, dict) and sent.get("type") not in types:
        raise InvalidField(("type",), f"Must be one of: {', '.join(types)}.")
