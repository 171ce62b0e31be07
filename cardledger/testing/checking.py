"""Playing seeded games, and holding each step of them to every property."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import product
from random import Random

from cardledger.domain.events import SeatSetup
from cardledger.domain.game import Game
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match.bots import advise, version_of
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import legal_moves
from cardledger.domain.plugins import faults_in
from cardledger.domain.shapes import Move
from cardledger.domain.shuffle import SEED_BYTES
from cardledger.testing import rules, secrecy
from cardledger.testing.sampling import random_setup

MOST_MOVES = 20_000
# The slower checks run on a game's first few moves, and then on one move in so many.
_FIRST_MOVES, _NOW_AND_THEN = 5, 20
_NAMES = "ABCDEFGHIJ"


class BrokenGame(AssertionError):
    """The message says which property failed, and in which game."""


def check_game(
    game: Game, *, games: int = 20, seed: int = 0, options: Mapping[str, object] | None = None
) -> None:
    """Raise `BrokenGame` unless `game` can be hosted, ends, hides its cards and verifies.

    It plays `games` games of each version, under each preset and under random house rules,
    with any `options` fixed. The game need not be installed. docs/adding-a-game.md lists the
    properties.
    """
    others = [other for other in GAMES.values() if other.name != game.name]
    for fault in faults_in(game, others):
        raise BrokenGame(f"{game.title} can't be hosted: {fault}.")
    for version, number in product((game, *game.earlier), range(games)):
        with _hosted(version):
            rng = Random(f"{seed}:{number}")
            # An earlier version can't be held to an option that came after it.
            later = {it.name for it in game.options} - {it.name for it in version.options}
            fixed = {name: value for name, value in (options or {}).items() if name not in later}
            setup = _setup(rng, version, number, fixed)
            where = (
                f"In game {number} under rules_version {version.rules_version}, "
                f"of {len(setup.seats)} players with {setup.options}"
            )
            try:
                fault_found = next(_faults_in_play(rng, setup), None)
            except Exception as error:
                raise BrokenGame(f"It raised {error!r}. {where}.") from error
            if fault_found:
                raise BrokenGame(f"{fault_found} {where}.")


@contextmanager
def _hosted(game: Game) -> Iterator[None]:
    """A log finds its rules by name."""
    installed = GAMES.get(game.name)
    GAMES[game.name] = game
    try:
        yield
    finally:
        if installed:
            GAMES[game.name] = installed
        else:
            del GAMES[game.name]


def _setup(rng: Random, game: Game, number: int, options: Mapping[str, object]) -> Setup:
    """Each preset comes first, with the fewest and the most players."""
    plain = list(product(game.presets, (game.players[0], game.players[-1])))
    preset, players = plain[number] if number < len(plain) else (None, rng.choice(game.players))
    seats = [SeatSetup(kind="human")] * players
    if preset:
        return Setup.of(game.name, seats, preset=preset, options=options)
    return random_setup(rng, game, seats, **options)


def _faults_in_play(rng: Random, setup: Setup) -> Iterator[str]:
    ledger = Ledger(setup, rng.randbytes(SEED_BYTES))
    yield from rules.entry_is_declared(ledger)
    yield from secrecy.deal_is_private(ledger)
    # Bots make the play that a real game sees, and chance makes the rest.
    care = rng.choice([0, 0.5, 1])
    while turn := ledger.match.turn:
        if len(ledger.history) > MOST_MOVES:
            yield f"It has not ended after {MOST_MOVES:,} moves."
        moves = legal_moves(ledger.match, turn.seat)
        if not moves:
            yield f"Seat {turn.seat} is on turn, and has no legal move."
        is_thorough = len(ledger.history) <= _FIRST_MOVES or rng.randrange(_NOW_AND_THEN) == 0
        if is_thorough:
            yield from rules.views_are_declared(ledger)
            yield from rules.listed_moves_are_accepted(ledger, rng)
            yield from rules.other_moves_are_played_or_refused(ledger, rng)
            yield from secrecy.views_show_only_what_was_told(ledger)
            yield from secrecy.unseen_cards_change_no_view(ledger, rng)
        onward = [move for move in moves if move["type"] != "undo"] or moves
        move: Move = rng.choice(moves if rng.random() < 0.1 else onward)
        if rng.random() < care:
            level = rng.choice(list(setup.game.bots))
            asked = ledger.match, ledger.seed, ledger.log, level, _NAMES[: len(setup.seats)]
            move, _, failure = advise(*asked)
            if failure:
                yield f"The {level} bot failed: {failure!r}."
            if is_thorough and version_of(ledger.match, level) and advise(*asked).move != move:
                yield f"The {level} bot has a version, but plays two ways in one position."
        before = ledger.match
        ledger.play(turn.seat, move)
        yield from rules.entry_is_declared(ledger)
        yield from secrecy.move_holds_no_secret(ledger)
        yield from secrecy.undo_shows_nothing_new(before, ledger)
    yield from rules.views_are_declared(ledger)
    yield from rules.record_holds(ledger)
