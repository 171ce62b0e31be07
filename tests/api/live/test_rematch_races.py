"""A rematch is asked for in one process while the operator acts on its parent in another."""

import time
from itertools import count
from random import Random

import pytest

from tests.support.clients import HUMAN
from tests.support.races import at_once

pytestmark = pytest.mark.xdist_group("pair")

TRIES = 20
SPREAD_SECONDS = 0.006

_callers = count()


def as_a_new_caller():
    """So that the 401s here don't use up the wrong credentials that one address is allowed."""
    return {"X-Forwarded-For": f"2001:db8:ace:{next(_callers):x}::1"}


def is_revoked(api, game_id, token):
    status = api.get(f"/v1/games/{game_id}", by=token, headers=as_a_new_caller()).status
    assert status in (200, 401)
    return status == 401


def race(rng, *requests):
    def after_a_pause(plan):
        pause, request = plan
        time.sleep(pause)
        return request()

    return at_once(after_a_pause, [(rng.uniform(0, SPREAD_SECONDS), it) for it in requests])


def a_revocation_holds(rng, old, there):
    asked, revoked = race(
        rng,
        lambda: old.post(0, "/rematch", {}, headers=as_a_new_caller()),
        lambda: there.post(f"{old.path}/seats/0/token", {"revoke": True}),
    )
    revoked.ok()
    return asked.status == 401 or is_revoked(there, asked.ok()["id"], asked.json["token"])


def an_extra_token_can_be_revoked(rng, old, there):
    asked, issued = race(
        rng,
        lambda: old.post(1, "/rematch", {}),
        lambda: there.post(f"{old.path}/seats/0/token", {}),
    )
    new_id = asked.ok()["id"]
    token = old.post(issued.ok()["token"], "/rematch", {}).ok()["token"]
    there.post(f"/v1/games/{new_id}/seats/0/token", {"revoke": True}).ok()
    return is_revoked(there, new_id, token)


def an_erasure_holds(rng, old, there):
    asked, erased = race(
        rng, lambda: old.post(1, "/rematch", {}), lambda: there.delete("/v1/players/u-racer")
    )
    erased.ok()
    seat = there.get(f"/v1/games/{asked.ok()['id']}").ok()["seats"][0]
    return seat["name"] is None and not there.get("/v1/games", player_id="u-racer").ok()["games"]


@pytest.mark.parametrize(
    "holds", [a_revocation_holds, an_extra_token_can_be_revoked, an_erasure_holds]
)
def test_beside_a_rematch(here, there, holds):
    rng, failures = Random(1), 0
    for _ in range(TRIES):
        old = here.go_fish({**HUMAN, "name": "Ada", "player_id": "u-racer"}, HUMAN)
        old.abort()
        failures += not holds(rng, old, there)
        there.delete("/v1/players/u-racer").ok()
    assert failures == 0
