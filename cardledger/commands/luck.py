"""`cardledger luck`"""

import json
import sys
from collections.abc import Callable
from functools import partial

import click

from cardledger.audit.batch import work_through
from cardledger.audit.files import expand, records_in
from cardledger.audit.luck import EXIT_CODES, LuckTotals, report_lines, seat_with
from cardledger.audit.terminal import quiet_exits, say
from cardledger.domain.games import GAMES
from cardledger.domain.ledger.luck_report import luck_report
from cardledger.domain.shapes import Json


@click.command("luck")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, allow_dash=True))
@click.option("--player-id", metavar="ID", help="Whose luck, in records exported --with-players.")
@click.option("--name", metavar="NAME", help="Or by name, where just one seat has it.")
@click.option("--seat", metavar="N", type=click.IntRange(min=0), help="Or by seat, from 0.")
@click.option("--game", type=click.Choice(list(GAMES)), help="Only this kind of game.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as GET /v1/luck gives it.")
def command(
    files: tuple[str, ...],
    player_id: str | None,
    name: str | None,
    seat: int | None,
    game: str | None,
    as_json: bool,
) -> None:
    """Compare a player's cards with what fair deals would give, across records.

    FILES are records, .jsonl.gz files of them, folders to search for either, or `-` for standard
    input. Each is verified first. Games that were stacked or never dealt are left out.

    Exits with 1 if a record is false or stops short, and 2 if one is unreadable or none is the
    player's. How lucky the player was makes no difference.
    """
    totals = LuckTotals(_finder(player_id, name, seat), game)
    with quiet_exits():
        records = records_in(expand(files))
        exit_code = work_through(records, "record", totals.add, EXIT_CODES, err=True)
        if not totals.has_met_player:
            advice = " Records have ids only if exported --with-players." if player_id else ""
            say([f"No record that holds is this player's.{advice}"], err=True)
            sys.exit(2)
        report = luck_report(totals.by_game)
        say([json.dumps(report)] if as_json else report_lines(report))
    sys.exit(exit_code)


def _finder(
    player_id: str | None, name: str | None, seat: int | None
) -> Callable[[Json, int], int | None]:
    match player_id, name, seat:
        case str(wanted), None, None:
            return partial(seat_with, "player_ids", wanted)
        case None, str(wanted), None:
            return partial(seat_with, "names", wanted)
        case None, None, int(number):
            return lambda _record, seats: number if number < seats else None
    raise click.UsageError("Say whose luck, with one of --player-id, --name and --seat.")
