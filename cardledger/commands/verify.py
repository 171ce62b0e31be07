"""`cardledger verify`."""

import gc
import json
import sys
from collections import Counter

import click
from tqdm import tqdm

from cardledger.audit import bot_report, report
from cardledger.audit.files import STDIN, expand, holds_lines, records_in
from cardledger.audit.terminal import quiet_exits, say
from cardledger.domain.ledger.record import HEX_64
from cardledger.domain.ledger.verify import Status

_YOUNG_OBJECTS = 100_000
_FILES_WORTH_A_BAR = 20


def _hash(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    if not HEX_64.fullmatch(text.strip()):
        raise click.BadParameter("It must be 64 hex digits.")
    return text.strip()


@click.command()
@click.argument("files", nargs=-1, type=click.Path(readable=False, allow_dash=True))
@click.option("--head", metavar="HASH", callback=_hash, help="A head that you kept from play.")
@click.option(
    "--commitment", metavar="HASH", callback=_hash, help="The commitment from before play."
)
@click.option("--bots", is_flag=True, help="Also work out each bot's and timeout's move again.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
def command(
    files: tuple[str, ...], head: str | None, commitment: str | None, bots: bool, as_json: bool
) -> None:
    """Check game records offline: every shuffle, hash and move.

    FILES are records, .jsonl.gz files of them, or folders to search for either. With none, or
    `-`, standard input is read.

    Exits with 0 if all hold, 1 if one is false or stops short, and 2 if one is unreadable.
    """
    if not files and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("Name a record or a folder, or pipe a record in.")
    # A record is thousands of objects that free themselves, and need no collector's scan.
    gc.set_threshold(_YOUNG_OBJECTS)
    statuses: Counter[Status] = Counter()
    with quiet_exits():
        paths = list(expand(files or [STDIN]))
        streams = any(map(holds_lines, paths))
        noun = "record" if streams else "file"
        is_long = streams or len(paths) >= _FILES_WORTH_A_BAR
        watched = sys.stderr and sys.stderr.isatty() and is_long
        total, in_full = None if streams else len(paths), False
        bar = tqdm(
            records_in(paths), total=total, unit=f" {noun}s", leave=False, disable=not watched
        )
        for found in bar:
            verdict = found.verified(head=head, commitment=commitment, bots=bots)[1]
            statuses[verdict.status] += 1
            noun = "record" if found.line else noun
            in_full = (len(paths) == 1 and not found.line) or bool(head or commitment)
            if as_json:
                lines = [json.dumps(report.as_json(found.path, verdict, found.line))]
            else:
                lines = [report.headline(found.path, verdict, found.line)]
                lines += report.claim_lines(verdict) if in_full else []
                lines += bot_report.unchecked_lines(verdict)
            with tqdm.external_write_mode(nolock=True):
                say(lines)
        if (len(paths) > 1 or noun == "record") and not as_json:
            say([report.tally(statuses, noun)])
            if statuses["holds"] and not in_full:
                say([report.RECORDS_ALONE])
    if not statuses and (head or commitment):
        raise click.ClickException("There is no record to bear out what you kept.")
    sys.exit(max((report.EXIT_CODES[status] for status in statuses), default=0))
