"""Hints' reasons, reviews, and the server's own bots under `verify --bots`."""

from random import Random

import pytest

from cardledger.domain.games import GAMES
from cardledger.domain.ledger.review import judged_moves, most_important
from cardledger.domain.ledger.verify import verify
from cardledger.service.application import reviews
from cardledger.service.store import keys
from tests.support.clients import HUMAN, OPERATOR, SPECTATOR
from tests.support.tables import DRAW, RESIGN, ask

ADA, BOB = {**HUMAN, "name": "Ada"}, {**HUMAN, "name": "Bob"}


def overheard(api, bob=BOB):
    """Bob has asked for 9s, and Ada has drawn one."""
    deck = "7H 7S KD 2C 3C  7C 9D 9H 4S 5S  JC JD 9C QC QD"
    game = api.create("go_fish", ADA, bob, deck=deck)
    for seat, rank in [(0, "K"), (1, "9"), (0, "2"), (1, "4")]:
        game.play(seat, ask(rank))
    return game


def test_a_hint_and_a_review_give_the_reason_with_names(api):
    game = overheard(api)
    reason = "Ask for 9s: Bob asked for them three turns ago."
    assert game.get(0, "/hint").ok() == {"move": ask("9", 1), "reason": reason}
    game.play(0, ask("3"), RESIGN)
    first = game.get(0, "/review").ok()["moments"][0]
    assert first == {
        "seq": 6,
        "played": ask("3"),
        "suggested": ask("9", 1),
        "reason": reason,
        "cost": first["cost"],
    }
    assert game.view(0, at=first["seq"] - 1)["turn"] == 0
    for who in (1, SPECTATOR, OPERATOR):
        assert game.get(who, "/review", seat=0).ok()["moments"][0] == first


def test_a_name_brings_no_control_character_into_a_reason(api):
    game = overheard(api, {**BOB, "name": "\x1b[2JBob\r\n\x9b\u202e👩\u200d🚀"})
    hint = game.get(0, "/hint").ok()
    game.play(0, ask("3"), RESIGN)
    reason = "Ask for 9s: [2JBob 👩\u200d🚀 asked for them three turns ago."
    assert hint["reason"] == game.get(0, "/review").ok()["moments"][0]["reason"] == reason


def test_a_review_in_many_jobs_is_the_same_as_in_one(api, deployment, monkeypatch):
    game = api.go_fish(ADA, BOB)
    game.play_out(Random(1))
    record, jobs, run = game.record(), [], deployment.run
    judged = judged_moves(record["entries"], bytes.fromhex(record["seed"]), 1, ["Ada", "Bob"])
    monkeypatch.setattr(reviews, "_SLICE_SECONDS", 0)
    monkeypatch.setattr(deployment, "run", lambda *job: jobs.append(job) or run(*job))
    assert game.get(1, "/review").ok()["moments"] == most_important(it for _, it in judged) != []
    assert len(jobs) > 1


def test_a_review_is_refused_with_its_cause(api, monkeypatch):
    game = overheard(api)
    assert game.get(0, "/review").refusal == (409, "game_not_finished")
    game.abort()
    assert game.get(SPECTATOR, "/review").pointers == ["/seat"]
    assert game.get(0, "/review", seat=2).pointers == ["/seat"]
    monkeypatch.setattr(reviews, "MOST_ENTRIES", 5)
    assert game.get(0, "/review").refusal == (422, "game_too_long")


def test_a_token_may_ask_for_only_so_many_reviews(deployment, clock):
    game = deployment.web(review_limit=2).go_fish()
    game.abort()
    assert [game.get(0, "/review").status for _ in range(3)] == [200, 200, 429]
    assert [game.get(who, "/review", seat=0).status for who in (1, *[OPERATOR] * 3)] == [200] * 4
    clock.advance(60)
    assert game.get(0, "/review").ok() == {"moments": []}


def test_with_no_worker_a_review_is_unavailable_and_gives_back_its_place(deployment, monkeypatch):
    monkeypatch.setattr(reviews, "_MOST_AT_ONCE", 1)
    game, others = deployment.web().go_fish(), []
    game.abort()
    with monkeypatch.context() as stopped:
        stopped.setattr(reviews, "PATIENCE_SECONDS", 0.2)
        stopped.setattr(deployment, "run", lambda *_: others.append(game.get(1, "/review")))
        assert game.get(0, "/review").refusal == (503, "review_unavailable")
    assert [it.refusal for it in others] == [(503, "review_unavailable")]
    game.get(0, "/review").ok()


def test_a_plug_ins_bare_bot_gives_hints_and_reviews_without_reasons(api, monkeypatch):
    monkeypatch.setitem(GAMES["go_fish"].bots, "hard", lambda view, *_: view["legal_moves"][0])
    game = api.go_fish()
    assert game.get(0, "/hint").ok() == {"move": ask("2", 1), "reason": None}
    game.play(0, ask("K", 1), RESIGN)
    [moment] = game.get(0, "/review").ok()["moments"]
    assert (moment["reason"], moment["cost"]) == (None, None)


@pytest.mark.parametrize("name", GAMES)
def test_the_servers_bots_and_timeouts_pass_verify_bots(api, deployment, clock, redis, name):
    options = {"minimums": [50]} if name == "hand_and_foot" else {}
    hard = {"kind": "bot", "level": "hard"}
    game = api.create(name, HUMAN, hard, hard, options=options, turn_seconds=60)
    if name == "hand_and_foot":
        game.play(0, DRAW)
    while game.view()["turn"] is not None:
        clock.advance(61)
        deployment.work()
    record = game.record()
    moves = [entry for entry in record["entries"] if entry["by"] in ("bot", "timeout")]
    found = verify(record, bots=True).bots
    assert (found.checked, found.unchecked, record["format_version"]) == (len(moves), {}, 2)
    assert {(it["by"], it["bot"]["version"]) for it in game.log() if "bot" in it} == {
        ("bot", "0.2.0"),
        ("timeout", "0.2.0"),
    }
    _, newest = redis.xrevrange(keys.own("log", game.id), count=1)[0]
    assert [packed[0] for packed in newest.values()] == [2]
