"""What is announced to the operator's backend."""

from collections.abc import Container, Iterator
from typing import NamedTuple, Self

from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry, Json
from cardledger.domain.times import format_time, parse_time
from cardledger.service.application.shapes import WebhookData
from cardledger.service.application.views import named_seats
from cardledger.service.store.due import Mark
from cardledger.service.store.stored import Outline

DEFAULT_EVENTS = ("game.started", "turn.started", "game.finished")
EVENTS = (
    *DEFAULT_EVENTS,
    "seat.joined",
    "seat.left",
    "rematch.offered",
    "match.found",
    "turn.expiring",
    "turn.timed_out",
)

# A turn is expiring once one part in this many is left.
_LAST_PART = 5


class News(NamedTuple):
    """Something to announce that a game's log does not tell."""

    kind: str
    seat: int | None = None
    # Only for someone who is no longer in the game, and so can't be looked up.
    player_id: str | None = None


class Announcement(NamedTuple):
    """Names and metadata are looked up at delivery, so that erasing them erases them here too."""

    game_id: str
    version: int
    kind: str
    turn: int | None
    at: int
    seat: int | None = None
    deadline: int | None = None
    player_id: str | None = None

    @classmethod
    def of(cls, news: News, match: Match, at: int) -> Self:
        turn = match.turn.seat if match.turn else None
        return cls(match.id, match.version, news.kind, turn, at, news.seat, None, news.player_id)

    @classmethod
    def parse(cls, member: str) -> Self:
        game_id, version, kind, turn, at, *more = member.split(":")
        seat, deadline, player = (*more, "", "", "")[:3]
        details = (_number(seat), _number(deadline), bytes.fromhex(player).decode() or None)
        return cls(game_id, int(version), kind, _number(turn), int(at), *details)

    @property
    def member(self) -> str:
        """Its name in the outbox."""
        known = ":".join("" if part is None else str(part) for part in self[:-1])
        return f"{known}:{_in_hex(self.player_id)}" if self.player_id else known.rstrip(":")

    def mark(self, due_at: int) -> Mark:
        return Mark(due_at, self.member)

    @property
    def webhook_id(self) -> str:
        name = f"msg_{self.game_id}_{self.version}_{self.at}_{self.kind.replace('.', '_')}"
        return name if self.seat is None else f"{name}_{self.seat}"

    def is_moot(self, game: Outline) -> bool:
        """Whether it warns of a deadline that no longer stands."""
        if self.kind != "turn.expiring" or self.deadline is None:
            return False
        return game.summary["deadline"] != format_time(self.deadline)

    def body(self, game: Outline, *, connected: bool = False) -> Json:
        data: WebhookData = {
            "id": self.game_id,
            "game": game.summary["game"],
            "version": self.version,
            "metadata": game.info.metadata,
            "seats": named_seats(game.summary, game.info, for_operator=True),
        }
        if self.kind == "game.finished" and (result := game.summary["result"]):
            data["result"] = result
        elif self.turn is not None:
            data["turn"] = self.turn
        if self.seat is not None:
            data["seat"] = self.seat
        if self.player_id is not None:
            data["player_id"] = self.player_id
        if self.kind == "rematch.offered" and game.info.rematch_of:
            data["rematch_of"] = game.info.rematch_of
        if self.awaited_seat is not None:
            data["deadline"] = None if self.deadline is None else format_time(self.deadline)
            data["connected"] = connected
        return {"type": self.kind, "timestamp": format_time(self.at), "data": data}

    @property
    def awaited_seat(self) -> int | None:
        """The seat that it calls on to move, if it does."""
        return self.turn if self.kind in ("turn.started", "turn.expiring") else None


def pattern_naming(player_id: str) -> str:
    """Matches the members of the outbox that hold this id."""
    return f"*:seat.left:*:{_in_hex(player_id)}"


def announcements(
    match: Match, entry: Entry, wanted: Container[str] = DEFAULT_EVENTS, before: Match | None = None
) -> Iterator[Announcement]:
    """What `entry`, which leads from `before` to `match`, calls for."""
    # An undo may repeat the event, and a turn times out once.
    has_timed_out = bool(before and before.turn and before.turn.timed_out)
    for event in entry["events"]:
        if event["type"] == "dealt" and event["round"] == 1:
            news = News("game.started")
        elif event["type"] == "turn_started" and _awaits_a_person(match, event["seat"]):
            news = News("turn.started")
        elif event["type"] == "game_finished":
            news = News("game.finished")
        elif event["type"] == "seat_joined":
            news = News("seat.joined", event["seat"])
        elif event["type"] == "timed_out" and not has_timed_out:
            news = News("turn.timed_out", event["seat"])
        else:
            continue
        if news.kind in wanted:
            deadline = match.deadline if news.kind == "turn.started" else None
            yield Announcement.of(news, match, parse_time(entry["at"]))._replace(deadline=deadline)


def expiry_warning(match: Match) -> Announcement | None:
    """The `turn.expiring` that falls due unless the turn ends first."""
    turn, deadline, seconds = match.turn, match.deadline, match.setup.turn_seconds
    if turn is None or deadline is None or seconds is None or match.turn_is_forfeit:
        return None
    at = deadline - seconds * 1000 // _LAST_PART
    return Announcement(match.id, turn.seq, "turn.expiring", turn.seat, at, turn.seat, deadline)


def _awaits_a_person(match: Match, seat: int) -> bool:
    # A turn that ran out is still a bot's to finish when it comes back from a partner.
    return not (match.seats[seat].bot_level or match.turn_is_forfeit)


def _in_hex(text: str) -> str:
    return text.encode(errors="surrogatepass").hex()


def _number(text: str) -> int | None:
    return int(text) if text else None
