"""Working out each bot's and timeout's move again, from its seat's view and log alone."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from cardledger.domain.ledger.faults import Forgery, quoted
from cardledger.domain.ledger.positions import Position, positions
from cardledger.domain.match.bots import (
    bot_move,
    dictated_move,
    fallback_move,
    level_on_turn,
    version_of,
)
from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry

# A record may name a new version in each entry.
_MOST_REASONS = 20
_OTHER_REASONS = "There are more reasons than can be listed."


@dataclass
class BotCheck:
    # How many moves came out the same.
    checked: int = 0
    # The seqs of the moves that could not be worked out, by the reason why.
    unchecked: dict[str, list[int]] = field(default_factory=dict)


class OtherMove(Forgery):
    """A bot's move that is legal, but is not the one that its seat's knowledge leads to."""

    def __init__(self, reason: str, before: Match) -> None:
        super().__init__(reason)
        self.before = before


def check_bots(entries: Sequence[Entry], seed: bytes) -> BotCheck:
    """Raises OtherMove for the first that differs."""
    found = BotCheck()
    for position in positions(entries):
        if position.entry["by"] not in ("bot", "timeout"):
            continue
        if why := _work_out(position, seed):
            if why not in found.unchecked and len(found.unchecked) >= _MOST_REASONS:
                why = _OTHER_REASONS
            found.unchecked.setdefault(why, []).append(position.entry["seq"])
        else:
            found.checked += 1
    return found


def obstacle(position: Position) -> str | None:
    """Why the bot that made a move can't be asked about it here."""
    match, mark = position.match, position.entry.get("bot")
    level = level_on_turn(match)
    if mark is None:
        return (
            f"The log does not say which version of the {level} bot moved. cardledger 0.1.0 "
            "never does, and nor does a plug-in's bot that declares no version."
        )
    if mark["version"] == version_of(match, level):
        return None
    # Never a name from the record, which could send its reader to any package.
    package = "cardledger" if _is_ours(match, level) else "the plug-in that has it"
    return (
        f"Version {mark['version']} of {match.game.title}'s {level} bot is not installed. "
        f"Install release {mark['version']} of {package}."
    )


def _work_out(position: Position, seed: bytes) -> str | None:
    """Why the move can't be checked, or None if it comes out the same."""
    entry, match, log = position
    # `verify` has required that very move already.
    if dictated_move(match, entry["by"]):
        return None
    if why := obstacle(position):
        return why
    level, mark = level_on_turn(match), entry["bot"]
    decision, failure = bot_move(match, seed, log, level, by=entry["by"])
    bot = f"version {mark['version']} of the {level} bot"
    if "fallback" in mark:
        _require_move(position, fallback_move(match, seed), f"when {bot} fails, the dice give")
        # It may have run out of memory. Or a server may have liked the fallback better.
        return None if failure else f"The log says that {bot} failed, but here it doesn't."
    if failure:
        return f"Here {bot} fails with {type(failure).__name__}."
    _require_move(position, decision.move, f"from that seat's view and log, {bot} plays")
    return None


def _require_move(position: Position, expected: object, whence: str) -> None:
    seat, move = position.entry["seat"], position.entry["move"]
    if move != expected:
        reason = f"Seat {seat} played {quoted(move)}, but {whence} {quoted(expected)}."
        raise OtherMove(reason, position.match)


def _is_ours(match: Match, level: str) -> bool:
    strategy = match.game.bots.get(level)
    return strategy is not None and strategy.__module__.startswith("cardledger.")
