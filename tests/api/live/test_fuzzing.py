"""Schemathesis, on real games with real tokens. FUZZ_EXAMPLES=100 makes it a long run."""

import os
from collections import Counter
from itertools import count
from random import Random

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.support.clients import API_KEY, HUMAN, KINGS, OPEN
from tests.support.contract import SPEC, SPEC_FILE, check_reply
from tests.support.tables import DRAW, discard
from tests.support.tickets import search

pytestmark = pytest.mark.xdist_group("pair")

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 8))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# A feed never ends, and the routes that take no input have nothing to vary.
OPERATIONS = {
    operation["operationId"]: (path, method)
    for path, operations in SPEC["paths"].items()
    for method, operation in operations.items()
    if operation["parameters"] or "requestBody" in operation
    if operation["operationId"] != "get_feed"
}
WITH_AN_INVITE = ("preview_invite", "join_game", "renew_invite", "get_invite_qr")
AFTER_THE_END = ("get_review", "ask_for_rematch", "commit_to_rematch")
BY_A_SEAT = ("play_move", "get_hint", "start_game", *AFTER_THE_END)
BY_A_PLAYER = ("get_me", "list_my_games")

_addresses = (f"2001:db8:{number:x}::1" for number in count())


@pytest.fixture(scope="module")
def spec():
    spec = schemathesis.openapi.from_path(SPEC_FILE)
    spec.config.generation.update(with_security_parameters=False)
    return spec


def game_for(name, api, rng):
    """A new game, in a state in which the operation can succeed."""
    if name in ("start_game", "leave_seat", *WITH_AN_INVITE):
        return api.go_fish(HUMAN, OPEN)
    game = rng.choice([api.go_fish, api.hand_and_foot])()
    if name in ("get_record", "replay_record", *AFTER_THE_END) or (
        name == "get_game" and rng.random() < 0.5
    ):
        game.abort()
    elif game.view()["game"] == "hand_and_foot":
        whole_round = [(0, DRAW), (0, KINGS), (0, discard("4C")), (1, DRAW), (1, discard("9C"))]
        for seat, move in whole_round[: rng.choice([0, 1, 2, 5])]:
            game.play(seat, move)
    return game


def aim(case, name, game, rng):
    """Put a real game in place of the made-up one, which would only be refused as not found."""
    real = {"id": game.id, "code": game.invite_code} | rng.choice([{}, {"n": 0}])
    if "ticket_id" in case.path_parameters:
        real["ticket_id"] = search(game.client, game.id, pool=game.id).id
    case.path_parameters = {k: real.get(k, made_up) for k, made_up in case.path_parameters.items()}
    if isinstance(case.body, dict) and isinstance(case.body.get("invite_code"), str):
        case.body["invite_code"] = game.invite_code
    if name == "take_ticket" and isinstance(case.body, dict):
        case.body.setdefault("player_id", game.id)
    if name == "replay_record" and isinstance(case.body, dict) and rng.random() < 0.5:
        case.body["record"] = game.record()
    if isinstance(case.query.get("wait"), int | float) and 0 < case.query["wait"] <= 30:
        case.query["wait"] = 0.001
    credential = game.credential(0) if name in BY_A_SEAT else API_KEY
    if name in BY_A_PLAYER:
        credential = game.client.player_token("fuzzer")
    return {"Authorization": f"Bearer {credential}", "X-Forwarded-For": next(_addresses)}


def fuzz(spec, api, name, examples):
    """How often each code was the answer, with None for a success."""
    path, method = OPERATIONS[name]
    rng, outcomes = Random(1), Counter()
    described = SPEC["paths"][path][method]
    # Any text is a valid path parameter, so only a body or a query can be made invalid.
    fallible = "requestBody" in described or any(
        parameter.get("in") == "query" for parameter in described["parameters"]
    )
    for mode in GenerationMode if fallible else [GenerationMode.POSITIVE]:

        @seed(1)
        @settings(
            max_examples=examples,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(case=spec[path][method].as_strategy(generation_mode=mode))
        def holds(case):
            headers = aim(case, name, game_for(name, api, rng), rng)
            url = str(api.http.base_url)
            reply = case.call_and_validate(url, headers=headers, checks=CHECKS)
            heard = httpx.Headers({key: values[0] for key, values in reply.headers.items()})
            if reply.status_code < 300:
                check_reply(method, case.formatted_path, reply.status_code, heard, reply.content)
            outcomes[reply.json()["code"] if reply.status_code >= 400 else None] += 1

        holds()
    print(name, dict(outcomes))
    return outcomes


@pytest.mark.parametrize("name", [name for name in OPERATIONS if name != "play_move"])
def test_no_request_gets_a_server_error_or_a_reply_outside_the_spec(spec, here, name):
    assert fuzz(spec, here, name, EXAMPLES)[None] > 0


def test_made_up_moves_reach_the_rules(spec, here):
    outcomes = fuzz(spec, here, "play_move", 4 * EXAMPLES)
    assert outcomes[None] > 0
    assert outcomes.keys() & {"wrong_phase", "card_not_held", "rank_not_held", "nothing_to_undo"}
