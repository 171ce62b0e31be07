"""A route's roles, query and body are enforced even if its handler checks nothing."""

import pytest

from cardledger.service.api import hooks
from cardledger.service.api.app import create_app
from cardledger.service.api.routing import Routes, reply
from cardledger.service.api.schemas.queries import ViewQuery
from cardledger.service.api.schemas.requests import TokenRequest
from cardledger.service.application.callers import SEAT
from tests.support.clients import API_KEY


@pytest.mark.parametrize("reads_game", ["first", "never"])
def test_a_handler_that_checks_nothing_runs_only_for_a_good_request(api, reads_game):
    ran = []

    @Routes("", "").add(
        "POST",
        "/<game_id>",
        "",
        replies={},
        roles=(SEAT,),
        query=ViewQuery(),
        body=TokenRequest(),
        reads_game=reads_game,
    )
    def careless(call, game_id):
        ran.append((call.asked.caller.seat, call.asked.query["at"], call.asked.body))
        return reply({})

    api.app = create_app(api.services)
    api.app.add_url_rule(
        "/<game_id>",
        "careless",
        lambda game_id: careless(hooks.current_exchange().call, game_id),
        methods=["POST"],
    )
    game, other = api.go_fish(), api.go_fish()
    token = game.credential(1)

    def status(credential, query="at=1", **body):
        headers = {"Authorization": f"Bearer {credential}"} if credential else {}
        posted = api.app.test_client().post(f"/{game.id}?{query}", json=body, headers=headers)
        return posted.status_code

    forged = token[:-4] + "AAAA"
    assert [status(it) for it in (None, forged, other.credential(1), API_KEY)] == [401] * 3 + [403]
    assert (status(token, "at=0"), status(token, revoke="yes"), ran) == (422, 422, [])
    assert (status(token, revoke=True), ran) == (200, [(1, 1, {"revoke": True})])
