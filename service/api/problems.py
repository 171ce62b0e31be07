"""Refusals as RFC 9457 problem documents."""

from collections.abc import Iterator
from http import HTTPStatus
from typing import Any, NamedTuple

from marshmallow import ValidationError, fields

from cardledger.domain.games import every_version
from cardledger.domain.refusal import InvalidField, InvalidRequest, Refusal
from cardledger.domain.shapes import Json
from cardledger.service.api.schemas.base import Reply, example, number, open_set, quoted, string

MEDIA_TYPE = "application/problem+json"
_MOST_ERRORS = 20
# Python 3.13 renamed these, and a reply should not depend on the interpreter.
_TITLES = {413: "Request Entity Too Large", 422: "Unprocessable Entity"}
# A refusal may quote a field's name, which is as long as its caller likes.
_LONGEST_TEXT = 400


class Kind(NamedTuple):
    status: int
    example: str
    retry_after: int | None = None


# Any other code is a game's own, and has status 422.
KINDS = {
    "malformed_json": Kind(400, "The body is not valid JSON."),
    "bad_request": Kind(400, "The request is not valid HTTP."),
    "unauthorized": Kind(401, "This token belongs to another game."),
    "forbidden": Kind(403, "This needs a seat's token."),
    "not_found": Kind(404, "There is no such game."),
    "method_not_allowed": Kind(405, "This path does not take that method."),
    "not_your_turn": Kind(409, "It is seat 1's turn."),
    "version_conflict": Kind(409, "The game is at version 8, not 7. Look again before moving."),
    "game_not_started": Kind(409, "The game is still waiting for players."),
    "game_already_started": Kind(409, "The cards have been dealt, so the seats are fixed."),
    "game_over": Kind(409, "The game is over."),
    "game_not_finished": Kind(409, "The record shows hidden cards, so it waits for the end."),
    "game_full": Kind(409, "Seat 1 is taken."),
    "commitment_changed": Kind(409, "The rematch has another commitment now."),
    "already_seated": Kind(409, "Your seat in the rematch was taken with other entropy."),
    "receipt_unavailable": Kind(409, "This game was imported."),
    "body_too_large": Kind(413, "The body is over 64 KiB."),
    "unsupported_media_type": Kind(415, "Send the body with `Content-Type: application/json`."),
    "invalid_request": Kind(422, "seats: Must have 2 to 6 items."),
    "idempotency_mismatch": Kind(422, "This Idempotency-Key was used for a different request."),
    "nothing_to_undo": Kind(422, "There is no move of this turn that you can take back."),
    "game_too_long": Kind(422, "A review covers 10,000 entries, and this game has 10,412."),
    "invalid_record": Kind(422, "The record is false at entry 5. It follows the end of the game."),
    "too_many_follows": Kind(422, "A socket follows at most 100 games. Unfollow one."),
    "upgrade_required": Kind(426, "This is not a WebSocket handshake."),
    "rate_limited": Kind(429, "This token has made too many requests.", 5),
    "internal_error": Kind(500, "The server failed. Its log has the cause."),
    "database_needed": Kind(501, "This needs a database, and CARDLEDGER_DATABASE_URL is not set."),
    "socket_unsupported": Kind(501, "The socket needs `gunicorn -k gevent`."),
    "storage_unavailable": Kind(503, "The games' storage is not answering.", 1),
    "too_many_listeners": Kind(503, "This server can take no more listeners.", 5),
    "hint_unavailable": Kind(503, "No worker is free to give a hint.", 2),
    "signing_key_needed": Kind(503, "This deployment's signing key is not in Redis.", 5),
    "review_unavailable": Kind(503, "No worker is free to review the game.", 5),
    "replay_unavailable": Kind(503, "This server is busy with other records.", 2),
    "game_corrupt": Kind(503, "This game's stored data is damaged and must be restored.", 60),
}
_BROKEN_RULE = Kind(422, "")

# Every code, with an example of its sentence.
EXAMPLES = {code: kind.example for code, kind in KINDS.items()} | {
    code: sentence
    for game in every_version()
    for code, sentence in game.refusals.items()
    if code not in KINDS
}


def kind_of(code: str) -> Kind:
    return KINDS.get(code, _BROKEN_RULE)


def retry_after(refusal: Refusal) -> int | None:
    return refusal.retry_after or kind_of(refusal.code).retry_after


def problem(refusal: Refusal) -> Json:
    status = kind_of(refusal.code).status
    document: Json = {
        "type": f"urn:cardledger:problem:{refusal.code}",
        "title": _TITLES.get(status) or HTTPStatus(status).phrase,
        "status": status,
        "detail": _clipped(refusal.detail),
        "code": refusal.code,
    }
    if isinstance(refusal, InvalidFields):
        document["errors"] = [_error(path, detail) for path, detail in refusal.faults]
    elif isinstance(refusal, InvalidField):
        document["errors"] = [_error(refusal.path, refusal.fault)]
    elif isinstance(refusal, InvalidRequest):
        document["errors"] = [_error(refusal.path, refusal.detail)]
    return document


class InvalidFields(Refusal):
    """What a schema found wrong."""

    def __init__(self, error: ValidationError) -> None:
        faults = _faults(error.messages, ())
        self.faults = [fault for fault, _ in zip(faults, range(_MOST_ERRORS), strict=False)]
        path, detail = self.faults[0]
        where = quoted(".".join(map(str, path))).strip('"') or "The body"
        super().__init__("invalid_request", f"{where}: {detail}")


def _faults(messages: Any, path: tuple[str | int, ...]) -> Iterator[tuple[tuple[Any, ...], str]]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _faults(inner, path if name == "_schema" else (*path, name))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _faults(inner, path)
    else:
        yield path, str(messages)


def _error(path: tuple[str | int, ...], detail: str) -> Json:
    steps = (str(step).replace("~", "~0").replace("/", "~1") for step in path)
    return {"pointer": _clipped("".join(f"/{step}" for step in steps)), "detail": _clipped(detail)}


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"


def example_problem(code: str) -> Json:
    invalid, detail = code == "invalid_request", EXAMPLES[code]
    return problem(InvalidRequest(("seats",), detail) if invalid else Refusal(code, detail))


@example(pointer="/seats/0/name", detail="Must have 1 to 64 characters.")
class FieldError(Reply):
    """What is wrong with one field."""

    pointer = string("A JSON Pointer into the body, or to a parameter or header by its name.")
    detail = string()


@example(**example_problem("not_your_turn"))
class Problem(Reply):
    """A refusal. It changed nothing, except that after a 503 a write may have happened."""

    type = string()
    title = string()
    status = number()
    detail = string("A sentence that a player can be shown.")
    code = open_set("Stable. A broken rule of the game has status 422.", EXAMPLES)
    errors = fields.List(fields.Nested(FieldError))
