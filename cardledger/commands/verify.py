"""`cardledger verify`."""

import gc
import json
import sys
from collections import Counter
from pathlib import Path

import click
from tqdm import tqdm

from cardledger.audit import bot_report, report
from cardledger.audit.files import STDIN, expand, holds_lines, records_in
from cardledger.audit.signatures import Signatures, read_keys
from cardledger.audit.terminal import printable, quiet_exits, say
from cardledger.domain.ledger.faults import Unreadable, quoted
from cardledger.domain.ledger.record import HEX_64
from cardledger.domain.ledger.signatures import BadSignature, checked
from cardledger.domain.ledger.verify import Status

_YOUNG_OBJECTS = 100_000
_FILES_WORTH_A_BAR = 20


def _hash(_context: click.Context, _option: click.Parameter, text: str | None) -> str | None:
    if text is None:
        return None
    if not HEX_64.fullmatch(text.strip()):
        raise click.BadParameter("It must be 64 hex digits.")
    return text.strip()


def _signatures(keys: Path | None, receipts: tuple[str, ...], require_seal: bool) -> Signatures:
    if keys is None:
        if receipts or require_seal:
            raise click.UsageError("--receipt and --require-seal need --keys.")
        return Signatures()
    try:
        public_keys = read_keys(keys)
        signed = [checked(receipt.strip(), public_keys) for receipt in receipts]
    except Unreadable as fault:
        raise click.BadParameter(printable(str(fault)), param_hint="--keys") from None
    except BadSignature as fault:
        raise click.BadParameter(printable(f"It {fault}."), param_hint="--receipt") from None
    return Signatures(public_keys, [it.receipt for it in signed], require_seal)


@click.command()
@click.argument("files", nargs=-1, type=click.Path(readable=False, allow_dash=True))
@click.option("--head", metavar="HASH", callback=_hash, help="A head that you kept from play.")
@click.option(
    "--commitment", metavar="HASH", callback=_hash, help="The commitment from before play."
)
@click.option("--bots", is_flag=True, help="Also work out each bot's and timeout's move again.")
@click.option(
    "--keys", metavar="FILE", type=Path, help="The server's public keys, to check seals with."
)
@click.option(
    "--receipt", "receipts", metavar="JWS", multiple=True, help="One from play. It may be repeated."
)
@click.option("--require-seal", is_flag=True, help="Call a record false if it has no seal.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
def command(
    files: tuple[str, ...],
    head: str | None,
    commitment: str | None,
    bots: bool,
    keys: Path | None,
    receipts: tuple[str, ...],
    require_seal: bool,
    as_json: bool,
) -> None:
    """Check game records offline: every shuffle, hash and move.

    FILES are records, .jsonl.gz files of them, or folders to search for either. With none, or
    `-`, standard input is read.

    Exits with 0 if all hold, 1 if one is false or stops short, and 2 if one is unreadable.
    """
    if not files and sys.stdin and sys.stdin.isatty():
        raise click.UsageError("Name a record or a folder, or pipe a record in.")
    signatures = _signatures(keys, receipts, require_seal)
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
            record, verdict = found.verified(head=head, commitment=commitment, bots=bots)
            verdict = signatures.weigh(record, verdict)
            statuses[verdict.status] += 1
            noun = "record" if found.line else noun
            is_alone = len(paths) == 1 and not found.line
            in_full = is_alone or bool(head or commitment or verdict.head_seq)
            if as_json:
                lines = [json.dumps(report.as_json(found.path, verdict, found.line))]
            else:
                lines = [report.headline(found.path, verdict, found.line)]
                lines += report.claim_lines(verdict) if in_full else []
                lines += bot_report.scope_lines(verdict, claimed=in_full)
            with tqdm.external_write_mode(nolock=True):
                say(lines)
        if (len(paths) > 1 or noun == "record") and not as_json:
            say([report.tally(statuses, noun)])
            if statuses["holds"] and not in_full:
                say([report.SEALS_CHECKED if keys else report.RECORDS_ALONE])
    if not statuses and (head or commitment):
        raise click.ClickException("There is no record to bear out what you kept.")
    if missing := signatures.games_not_met():
        say([f"A receipt is for the game {quoted(missing[0])}, and no record is."], err=True)
        statuses["false"] += 1
    sys.exit(max((report.EXIT_CODES[status] for status in statuses), default=0))
