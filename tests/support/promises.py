"""What must hold of a club's games, whatever went wrong. Each check yields its complaints."""

from collections import Counter, defaultdict

from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.evolve import undone_by

SLOWEST_ANSWER_SECONDS = 5
RESUME_SECONDS = 10


def broken_by(club):
    """Call it once the club has finished."""
    for game in club.games:
        yield from broken_in(game)
    listed = Counter(game["id"] for game in club.listed() if game["id"] not in club.older_games)
    if listed != Counter(game.id for game in club.games):
        yield f"{listed.total()} games are listed, and {len(club.games)} were created"
    yield from bad_answers(club.client.attempts)


def broken_in(game):
    yield from forks_in(game)
    if game.record is None:
        yield f"{game.id} never finished"
        return
    if not (verdict := verify(game.record)).holds:
        yield f"{game.id} does not verify: {verdict.reason}"
    if game.record["entries"][-1]["events"][-1].get("reason") == "abandoned":
        yield f"{game.id} was abandoned while it was being played"
    yield from _moves_not_played_once(game)

    # A feed skips an entry that was undone before it got there.
    entries = game.record["entries"]
    undone = {seq for entry in entries for seq in undone_by(entry)}
    if _hashes(game.followed, undone) != _hashes(entries, undone):
        yield f"{game.id} has a feed that differs from its log"


def forks_in(game):
    """Wherever an entry is shown, its number means that one entry. The game may be in play."""
    recorded = game.record["entries"] if game.record else []
    hashes = defaultdict(set)
    for entry in (*(entry for _, entry in game.acknowledged), *game.followed, *recorded):
        hashes[entry["seq"]].add(entry["hash"])
    if forked := [seq for seq, rivals in hashes.items() if len(rivals) > 1]:
        yield f"{game.id} has a log that forks at entry {min(forked)}"


def bad_answers(attempts):
    for attempt in attempts:
        if attempt.status and attempt.status >= 500 and attempt.status != 503:
            yield f"{attempt.what} got a {attempt.status}"
        if attempt.seconds > SLOWEST_ANSWER_SECONDS:
            yield f"{attempt.what} hung for {attempt.seconds:.1f} s (status {attempt.status})"


def _moves_not_played_once(game):
    played = {e["hash"]: e["seq"] for e in game.record["entries"] if e["by"] == "player"}
    told = {(key, entry["hash"]): entry["seq"] for key, entry in game.acknowledged}
    for (_, entry_hash), seq in told.items():
        if entry_hash not in played:
            yield f"{game.id} lost the move that was acknowledged as entry {seq}"
    keys, hashes = {key for key, _ in told}, {entry_hash for _, entry_hash in told}
    if not len(told) == len(keys) == len(hashes):
        yield f"{game.id} answered {len(keys)} requests with {len(hashes)} entries"
    # Clients retry until they are answered, so any other move of theirs is a second copy.
    for entry_hash in played.keys() - hashes:
        yield f"{game.id} played a move twice: nobody was told of entry {played[entry_hash]}"


def _hashes(entries, undone):
    return [entry["hash"] for entry in entries if entry["seq"] not in undone]
