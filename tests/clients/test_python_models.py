"""The generated Python client falls back to raw JSON in silence, so look at what it parsed."""

import json
import re
from datetime import datetime
from importlib import import_module
from random import Random

import attrs
import pytest
import yaml

from cardledger.domain.games import GAMES
from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.match import hosting
from cardledger.domain.match.setup import Setup
from cardledger.domain.match.view import redact_entry
from cardledger.service.api.schemas.games import EVENT
from tests.audit.records import eventful_record, saved
from tests.clients.proxy import NEW_EVENT, from_the_future
from tests.clients.shell import ROOT
from tests.support.clients import HUMAN, OPEN
from tests.support.playing import SHORT
from tests.support.processes import eventually
from tests.support.random_games import random_ledger, random_move, random_moves
from tests.support.tables import ASK_TO_GO_OUT, DRAW, YES, dealt, hand_and_foot

pytestmark = pytest.mark.xdist_group("clients")

NO_PROXY = {"trust_env": False}
NEW_GAME = {"go_fish": "NewGoFishGame", "hand_and_foot": "NewHandAndFootGame"}


@pytest.fixture(scope="module")
def generated(checkout, python_client):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(checkout / "examples")
        import_module("cardledger_client.models")
        yield import_module("cardledger_client")


@pytest.fixture(scope="module")
def operations(generated):
    spec = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.CSafeLoader)
    described = [operation for path in spec["paths"].values() for operation in path.values()]
    return {
        it["operationId"]: import_module(
            f"cardledger_client.api.{it['tags'][0]}.{it['operationId']}"
        )
        for it in described
    }


def require_typed(parsed, raw, place="reply"):
    """Every value of `raw` is in `parsed`, under a declared field of a known model."""
    if isinstance(raw, dict):
        assert attrs.has(type(parsed)), f"{place} was left as {parsed!r}"
        assert type(parsed).__name__ != "UnknownEvent", f"{place} fits no known event: {raw}"
        names = attrs.fields_dict(type(parsed)).keys() - {"additional_properties"}
        if not names:
            # The spec leaves this object free, as it does `metadata`.
            assert parsed.to_dict() == raw
            return
        assert not getattr(parsed, "additional_properties", None), f"{place} has unknown fields"
        assert parsed.to_dict().keys() == raw.keys(), place
        for name, value in raw.items():
            snake = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
            [attribute] = names & {snake, f"{snake}_"}
            require_typed(getattr(parsed, attribute), value, f"{place}.{name}")
    elif isinstance(raw, list):
        for index, pair in enumerate(zip(parsed, raw, strict=True)):
            require_typed(*pair, f"{place}[{index}]")
    elif isinstance(parsed, datetime):
        assert parsed == datetime.fromisoformat(raw), place
    else:
        assert parsed == raw, place


@pytest.mark.parametrize("game", GAMES)
def test_every_reply_of_every_operation_is_parsed_into_typed_models(
    game, generated, operations, server
):
    models, called, clients = generated.models, set(), {}

    def call(name, *path, status=200, credential="", **arguments):
        if credential not in clients:
            clients[credential] = generated.AuthenticatedClient(
                server.url, credential, "Bearer" if credential else "", httpx_args=NO_PROXY
            )
        reply = operations[name].sync_detailed(*path, client=clients[credential], **arguments)
        assert reply.status_code == status, reply.content
        if "json" in reply.headers.get("Content-Type", ""):
            require_typed(reply.parsed, json.loads(reply.content), name)
        called.add(name)
        return reply.parsed

    for name in ("get_rules", "check_health", "check_readiness", "get_metrics", "get_spec"):
        call(name)
    seats = [{"kind": "open"}, {"kind": "open"}]
    new = {"game": game, "seats": seats, "options": SHORT[game], "turn_seconds": 600}
    body = getattr(models, NEW_GAME[game]).from_dict({**new, "metadata": {"room": [1]}})
    created = call("create_game", body=body, status=201)
    game_id, code = created.id, created.invite_code
    call("preview_invite", code)
    code = call("renew_invite", game_id, body=models.InviteRequest()).invite_code
    assert call("get_invite_qr", game_id).text == code
    call("get_links", game_id)
    player = call("issue_player_token", body=models.PlayerTokenRequest(game, "Ada")).token
    call("join_game", credential=player, body=models.JoinRequest(code))
    assert call("get_me", credential=player).player_id
    assert call("list_my_games", credential=player).games
    call("leave_seat", game_id, 0, credential=player, status=204)
    call("join_game", body=models.JoinRequest(code, "Ada", player_id=game))
    call("start_game", game_id, body=models.StartRequest())
    token = call("issue_token", game_id, 0, body=models.TokenRequest(revoke=True)).token
    assert call("get_record", game_id, status=409).code == "game_not_finished"
    assert call("list_games", limit=0, status=422).errors
    call("list_games")

    rng, seen = Random(1), 0
    while True:
        page = call("get_events", game_id, credential=token, after=seen, limit=1000, wait=30)
        seen, moves = page.view.version, page.view.legal_moves
        if page.view.result:
            break
        if moves:
            if "get_hint" not in called:
                call("get_hint", game_id, credential=token)
            chosen = random_move(rng, [move.to_dict() for move in moves])
            move = next(type(move) for move in moves if move.type_ == chosen["type"])
            call("play_move", game_id, credential=token, body=move.from_dict(chosen))

    call("get_game", game_id)
    call("get_game", game_id, at=seen // 2, seat=1)
    call("get_record", game_id)
    # A typed record respells its times, and then no longer verifies.
    record = eventful_record(game)
    call("replay_record", body=models.ReplayRequest.from_dict({"record": record}))
    call("get_receipt", game_id)
    call("get_keys")
    call("get_review", game_id, seat=0)
    call("commit_to_rematch", game_id, credential=token, body=models.CommitmentRequest())
    rematch = call("ask_for_rematch", game_id, credential=token, body=models.RematchRequest())
    call("abort_game", rematch.id, body=models.AbortRequest())
    call("list_games", player_id=game)
    eventually(lambda: call("get_stats", player_id=game).games)
    call("get_luck", player_id=game)
    call("get_leaderboard", game=models.GetLeaderboardGame(game))
    wish = models.TicketRequest.from_dict({"game": game, "player_id": game, "pool": "alone"})
    ticket_id = call("take_ticket", body=wish).ticket_id
    call("get_ticket", ticket_id)
    call("cancel_ticket", ticket_id)
    call("erase_player", game, status=204)
    call("get_game", game_id)
    call("delete_game", game_id, status=204)
    call("get_feed", game_id, status=404)
    call("open_socket", status=426)
    assert called == operations.keys()


def entries_of_many_games():
    """Each with its game's name. Random play alone would not reach every kind of event."""
    yield from (("go_fish", entry) for entry in eventful_record("go_fish")["entries"])
    stranded = hand_and_foot("KS", foot="", melds="KH*3")
    stranded.play({"type": "meld", "melds": [{"rank": "K", "cards": ["KS"]}]})
    yield "hand_and_foot", stranded.ledger.history[-1]
    no_books = {"natural_books": 0, "unnatural_books": 0}
    asking = dealt("hand_and_foot", 4, teams=True, ask_partner=True, **no_books)
    asking.play(DRAW, ASK_TO_GO_OUT, YES)
    yield from (("hand_and_foot", entry) for entry in asking.ledger.history)
    timed = dealt("go_fish", turn_seconds=60).ledger
    timed.now += 9000
    yield "go_fish", timed.append(hosting.return_time(timed.match, 9000, timed.now))
    lobby = Ledger(Setup.of("go_fish", [HUMAN, OPEN]), bytes(32), "lobby", 0)
    yield "go_fish", lobby.append(hosting.leave(lobby.match, 0))
    for rng in map(Random, range(100)):
        for game, fixed in [("go_fish", {}), ("hand_and_foot", {"minimums": [30]})]:
            ledger = random_ledger(rng, game, players=2, **fixed)
            yield from ((game, entry) for entry in (ledger.log[0], *random_moves(rng, ledger)))


def test_every_kind_of_event_is_parsed_whole_and_as_each_seat_sees_it(generated):
    unseen = set(EVENT.members)
    for game, entry in entries_of_many_games():
        if (kinds := {event["type"] for event in entry["events"]}) & unseen:
            redacted = (redact_entry(GAMES[game], entry, seat) for seat in (None, 0, 1))
            for raw in map(saved, (entry, *redacted)):
                require_typed(generated.models.Entry.from_dict(raw), raw)
            unseen -= kinds
        if not unseen:
            break
    assert not unseen


def test_an_event_of_a_later_version_is_parsed_as_unknown_and_spoils_no_other(generated):
    models = generated.models
    entry = models.Entry.from_dict(from_the_future(eventful_record("go_fish")["entries"][0]))
    assert list(map(type, entry.events)) == [models.UnknownEvent, models.GameCreatedEvent]
    assert entry.events[0].to_dict() == NEW_EVENT
