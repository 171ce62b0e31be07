"""`python -m tests.faults --seed 1 --faults 200`"""

import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median

import click

from tests.faults.faults import FAULTS
from tests.faults.harness import run, schedule


@click.command()
@click.option("--seed", default=1, show_default=True, help="Fixes the faults and their order.")
@click.option("--faults", "count", type=click.IntRange(1), default=len(FAULTS), show_default=True)
def main(seed, count):
    """Play games on a deployment of its own while breaking it. Exits with 1 if a promise broke."""
    folder, began = Path(tempfile.mkdtemp(prefix="cardledger-faults-")), time.monotonic()
    click.echo(f"Logs and data are in {folder}, which is kept if the run fails.", err=True)
    outcome = run(folder, seed, schedule(seed, count), on_episode=_progress, stop_early=False)
    click.echo("\n".join([*_by_fault(outcome), "", *_totals(outcome), ""]))
    click.echo("\n".join(outcome.complaints) or "Every promise held.")
    click.echo(f"It took {time.monotonic() - began:.0f} s.")
    if outcome.complaints:
        sys.exit(1)
    shutil.rmtree(folder)


def _progress(episode):
    resumed = episode.resumed - episode.recovered
    click.echo(f"{episode.fault.__name__}: every game moved within {resumed:.1f} s", err=True)


def _by_fault(outcome):
    yield "| fault | times | 503s | slowest answer | resumed: median | slowest |"
    yield "|---|--:|--:|--:|--:|--:|"
    for fault in FAULTS:
        if episodes := [episode for episode in outcome.episodes if episode.fault is fault]:
            attempts = [
                attempt
                for attempt in outcome.club.client.attempts
                if any(episode.covers(attempt) for episode in episodes)
            ]
            refused = sum(attempt.status == 503 for attempt in attempts)
            slowest = max(attempt.seconds for attempt in attempts)
            pauses = [episode.resumed - episode.recovered for episode in episodes]
            yield (
                f"| `{fault.__name__}` | {len(episodes)} | {refused} | {slowest:.1f} s "
                f"| {median(pauses):.1f} s | {max(pauses):.1f} s |"
            )


def _totals(outcome):
    games, client = outcome.club.games, outcome.club.client
    entries = Counter(e["by"] for game in games if game.record for e in game.record["entries"])
    statuses = Counter(attempt.status or "no answer" for attempt in client.attempts)
    yield f"games: {len(games)}, of which finished: {sum(bool(game.record) for game in games)}"
    yield f"entries, by who made them: {dict(entries)}"
    yield f"requests, by status: {dict(statuses)}; answered as repeats: {client.repeats}"
    yield f"tickets: {dict(Counter(ticket['status'] for ticket in outcome.tickets.values()))}"
    yield f"moves acknowledged on a socket: {client.socket_moves}"
    yield f"webhooks: {len(outcome.webhooks)}, in {sum(outcome.webhooks.values())} deliveries"


if __name__ == "__main__":
    main()
