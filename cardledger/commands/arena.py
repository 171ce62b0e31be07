"""`cardledger arena`."""

import json
import os
from contextlib import closing
from math import ceil

import click
from tqdm import tqdm

from cardledger.arena.contest import Contest
from cardledger.arena.play import BASELINE, Stalled
from cardledger.arena.report import report
from cardledger.arena.tally import Tally
from cardledger.domain.games import GAMES, bot_levels
from cardledger.domain.match.setup import require_level
from cardledger.domain.refusal import InvalidRequest
from cardledger.domain.shapes import Options

MOST_GAMES = 10_000_000
MOST_JOBS = 256
INTERRUPTED = 130

_BOT = click.Choice((*bot_levels(), BASELINE))
_PRESET = click.Choice(tuple({it: None for game in GAMES.values() for it in game.presets}))
_MOST_PLAYERS = max(game.players[-1] for game in GAMES.values())


def _cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _house_rules(_ctx: click.Context, _param: click.Parameter, pairs: tuple[str, ...]) -> Options:
    options = {}
    for pair in pairs:
        name, equals, text = pair.partition("=")
        if not equals or not name.isidentifier():
            raise click.BadParameter(f"{pair!r} is not NAME=VALUE, as in hand_size=7.")
        try:
            options[name] = json.loads(text)
        except (ValueError, RecursionError):
            options[name] = text
    return options


@click.command(context_settings={"show_default": True})
@click.argument("game", type=click.Choice(tuple(GAMES)), metavar="GAME")
@click.argument("challenger", type=_BOT, metavar="CHALLENGER")
@click.argument("rival", type=_BOT, metavar="RIVAL")
@click.option(
    "--games",
    type=click.IntRange(1, MOST_GAMES),
    default=1000,
    help="Games to play, rounded up so that each deal is played from every side.",
)
@click.option(
    "--players", type=click.IntRange(2, _MOST_PLAYERS), default=2, help="Seats at the table."
)
@click.option("--preset", type=_PRESET, show_default="the game's first", help="The rules.")
@click.option(
    "--option",
    "options",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_house_rules,
    help="A house rule, such as teams=true or minimums=[50,90]. May be repeated.",
)
@click.option("--seed", default=0, help="The same seed plays the same games.")
@click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    default=lambda: min(_cores(), MOST_JOBS),
    show_default="all cores",
    help="Processes to play in.",
)
def command(
    game: str,
    challenger: str,
    rival: str,
    games: int,
    players: int,
    preset: str | None,
    options: Options,
    seed: int,
    jobs: int,
) -> None:
    """Play computer opponents against each other, with no server.

    GAME is go_fish, hand_and_foot or a plug-in's. CHALLENGER and RIVAL are each easy, normal, hard,
    random or a plug-in's level. The challenger plays one seat or team, and the rival the rest.

    \b
    Example: cardledger arena go_fish hard normal --games 2000
    """
    preset = preset or GAMES[game].presets[0]
    contest = Contest(game, challenger, rival, players, preset, options, seed)
    try:
        rules = contest.setup().game
        for level in {challenger, rival} - {BASELINE}:
            require_level(rules, level, ("level",))
    except InvalidRequest as invalid:
        hints = {"seats": "--players", "preset": "--preset", "level": "CHALLENGER or RIVAL"}
        hint = hints.get(str(invalid.path[0]), "--option")
        raise click.BadParameter(invalid.detail, param_hint=hint) from None

    tally = Tally()
    try:
        _play(contest, ceil(games / contest.sides), jobs, tally)
    except Stalled as stall:
        raise click.ClickException(str(stall)) from None
    except KeyboardInterrupt:
        click.echo(f"Stopped after {tally.games:,} games.", err=True)
        if tally.games:
            click.echo(report(contest, tally))
        raise SystemExit(INTERRUPTED) from None
    click.echo(report(contest, tally))
    if tally.failures:
        raise click.ClickException(f"A strategy failed. The first was {tally.failures[0]}")


def _play(contest: Contest, deals: int, jobs: int, tally: Tally) -> None:
    # `disable=None` shows the bar only on a terminal.
    with (
        tqdm(total=deals * contest.sides, unit="game", leave=False, disable=None) as bar,
        closing(contest.play(deals, jobs)) as results,
    ):
        for result in results:
            tally.add(result)
            bar.update(result.games)
