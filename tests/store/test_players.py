"""What is kept for each player, on every build."""

from cardledger.service.store.listings import BY_END
from tests.support.clients import HUMAN

ADA = {**HUMAN, "player_id": "ada"}


def test_tokens_are_issued_once_for_a_key_and_ended(deployment):
    api = deployment.web()
    game, first = api.go_fish(ADA, HUMAN), api.player_token("ada")
    body = {"player_id": "ada", "revoke": True}
    assert game.view(first)["you"] == 0
    issued, again = (api.post("/v1/player-tokens", body, key="k").ok() for _ in range(2))
    assert issued == again
    assert (game.get(first).status, game.get(issued["token"]).status) == (401, 200)
    api.delete("/v1/players/ada").ok()
    assert game.get(issued["token"]).status == 401


def test_games_that_finished_before_there_was_a_listing_by_end_are_added(deployment, redis, clock):
    api = deployment.web()
    *games, damaged = [api.go_fish(ADA, HUMAN) for _ in range(4)]
    for game in (damaged, *reversed(games)):
        clock.advance(1)
        game.abort()
    redis.delete(*redis.keys(f"*:{BY_END}"))
    redis.hset(*redis.keys(f"*:game:{damaged.id}"), "summary", "?")
    listed = api.get("/v1/me/games", by=api.player_token("ada")).ok()["games"]
    assert [it["id"] for it in listed] == [game.id for game in games]
    assert sum(map(redis.zcard, redis.keys(f"*:{BY_END}"))) == 4
