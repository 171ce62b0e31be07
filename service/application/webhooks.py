"""What is announced to the operator's backend."""

from collections.abc import Iterator
from typing import NamedTuple, Self

from cardledger.domain.match.state import Match
from cardledger.domain.shapes import Entry, Json
from cardledger.domain.times import format_time, parse_time
from cardledger.service.application.shapes import WebhookData
from cardledger.service.application.views import named_seats
from cardledger.service.store.due import Mark
from cardledger.service.store.stored import Outline


class Announcement(NamedTuple):
    """Names and metadata are looked up at delivery, so that erasing them erases them here too."""

    game_id: str
    version: int
    kind: str
    turn: int | None
    at: int

    @classmethod
    def parse(cls, member: str) -> Self:
        game_id, version, kind, turn, at = member.split(":")
        return cls(game_id, int(version), kind, int(turn) if turn else None, int(at))

    def mark(self, due_at: int) -> Mark:
        return Mark(due_at, ":".join("" if part is None else str(part) for part in self))

    @property
    def webhook_id(self) -> str:
        return f"msg_{self.game_id}_{self.version}_{self.at}_{self.kind.replace('.', '_')}"

    def body(self, game: Outline) -> Json:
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
        return {"type": self.kind, "timestamp": format_time(self.at), "data": data}


def announcements(match: Match, entry: Entry) -> Iterator[Announcement]:
    """What `entry`, the newest of `match`, calls for."""
    turn = match.turn.seat if match.turn else None
    for event in entry["events"]:
        if event["type"] == "dealt" and event["round"] == 1:
            kind = "game.started"
        elif event["type"] == "turn_started" and _awaits_a_person(match, event["seat"]):
            kind = "turn.started"
        elif event["type"] == "game_finished":
            kind = "game.finished"
        else:
            continue
        yield Announcement(match.id, entry["seq"], kind, turn, parse_time(entry["at"]))


def _awaits_a_person(match: Match, seat: int) -> bool:
    # A turn that ran out is still a bot's to finish when it comes back from a partner.
    return not (match.seats[seat].bot_level or match.turn_is_forfeit)
