"""`cardledger replay`."""

import sys
from collections.abc import Iterable
from functools import partial

import click

from cardledger.audit import report
from cardledger.audit.files import Found, read_record
from cardledger.audit.terminal import quiet_exits, say
from cardledger.domain.ledger.record import names_in
from cardledger.domain.ledger.story import scene, seat_names, story
from cardledger.domain.ledger.verify import Verdict
from cardledger.domain.shapes import Json


@click.command()
@click.argument("file", type=click.Path(readable=False, allow_dash=True))
@click.option(
    "--at", type=click.IntRange(min=1), metavar="SEQ", help="Show the table after this entry."
)
def command(file: str, at: int | None) -> None:
    """Tell a recorded game move by move, with every hand shown and each bot's reasons.

    FILE is a record, or `-` for standard input. One that does not verify is told up to its first
    bad entry, and the exit code is that of `verify`.
    """
    with quiet_exits():
        record, verdict = Found(file, None, partial(read_record, file)).verified()
        say(_lines(record, verdict, at))
        if not verdict.holds:
            say([report.headline(file, verdict)], err=True)
    sys.exit(report.EXIT_CODES[verdict.status])


def _lines(record: Json, verdict: Verdict, at: int | None) -> Iterable[str]:
    if verdict.match is None:
        return ()
    entries = record["entries"][: verdict.good_entries]
    names = seat_names(names_in(record, len(verdict.match.seats)))
    seed = bytes.fromhex(record["seed"])
    if at is None:
        return story(entries, names, seed)
    if at <= len(entries):
        return scene(entries, at, names, seed)
    if verdict.holds:
        raise click.BadParameter(f"The last entry is {len(entries)}.", param_hint="--at")
    return ()
