"""Whole games and races, through two web processes and real RQ workers."""

import time
from collections import Counter
from random import Random

import pytest

from cardledger.domain.ledger.verify import verify
from cardledger.domain.times import parse_time
from tests.support.clients import BOT, HUMAN, OPEN, SPECTATOR, seqs
from tests.support.pair import GUEST_LIMIT
from tests.support.processes import eventually
from tests.support.races import at_once
from tests.support.tables import DRAW, ask

pytestmark = pytest.mark.xdist_group("pair")


@pytest.mark.parametrize("name", ["go_fish", "hand_and_foot"])
def test_a_whole_game_is_played_against_a_bot(here, there, name):
    game = here.create(name, HUMAN, BOT)
    commitment = game.view(0)["commitment"]

    def await_the_bot(view):
        assert game.via(there).get(0, "/events", after=view["version"], wait=30).ok()["entries"]

    last = game.play_out(Random(3), await_the_bot)
    assert last["result"]["reason"] == "completed"
    assert name == "go_fish" or len(last["table"]["rounds"]) == 4
    verdict = verify(game.via(there).record(), head=last["head"], commitment=commitment, bots=True)
    assert (verdict.holds, verdict.bots.unchecked) == (True, {})
    assert game.via(there).get(0, "/review").ok()["moments"]


def test_a_worker_gives_hints_to_either_process(here, there):
    game = here.hand_and_foot()
    for process in (here, there):
        game.play(0, game.via(process).get(0, "/hint").ok()["move"])


def test_of_16_simultaneous_draws_exactly_one_is_accepted(here, there):
    for _ in range(5):
        game = here.hand_and_foot()
        game.via(there).view(0)
        answers = at_once(lambda it: it.move(0, DRAW), [game, game.via(there)] * 8)
        assert Counter(it.refusal for it in answers) == {(200, None): 1, (422, "wrong_phase"): 15}
        assert seqs(game.log()) == [1, 2]


def test_of_two_people_racing_for_the_last_seat_one_gets_it(here, there):
    def join(racer):
        game, name = racer
        return game.join(name, headers={"X-Forwarded-For": "192.0.2.1"})

    for _ in range(GUEST_LIMIT // 2):
        game = here.go_fish(HUMAN, OPEN)
        racers = [(game, "Ada"), (game.via(there), "Grace")]
        won, lost = sorted(at_once(join, racers), key=lambda answer: answer.status)
        assert (won.status, lost.refusal) == (200, (409, "game_full"))
        assert game.view(1) == won.json["view"]


def test_two_people_who_ask_for_a_rematch_at_once_meet_in_one_game(here, there):
    for _ in range(5):
        game = here.go_fish()
        game.abort()
        askers = [(game, 0), (game.via(there), 1)]
        first, second = at_once(lambda asker: asker[0].post(asker[1], "/rematch").ok(), askers)
        assert first["id"] == second["id"] == game.view()["rematch_id"]
        assert here.get(f"/v1/games/{first['id']}").ok()["status"] == "playing"


def test_a_limit_is_shared_by_the_processes(here, there):
    path = f"/v1/invites/{here.go_fish(HUMAN, OPEN).invite_code}"
    addresses = (f"198.51.100.{number}" for number in range(255))

    def statuses_within_one_minute():
        minute, headers = time.time() // 60, {"X-Forwarded-For": next(addresses)}
        statuses = [it.get(path, by=None, headers=headers).status for it in [here, there] * 15]
        return time.time() // 60 == minute and statuses

    expected = [200] * GUEST_LIMIT + [429] * (30 - GUEST_LIMIT)
    assert eventually(statuses_within_one_minute) == expected


def test_a_timeout_that_races_the_players_move_plays_once_and_for_the_right_seat(here, there):
    def race(lateness):
        game = here.go_fish(turn_seconds=1).via(there)
        deadline = parse_time(game.view(0)["deadline"]) / 1000
        if lateness is None:
            game.get(SPECTATOR, "/events", after=1, wait=30)
        else:
            time.sleep(max(0, deadline + lateness - time.time()))
        answer = game.move(0, {**ask("K"), "expected_version": 1})
        game.post("operator", "/abort")
        return answer, game.record()

    # The sweeper looks 20 times a second, so these fall on both sides of the timeout.
    for answer, record in at_once(race, [None, *(step / 100 for step in range(-2, 13))]):
        second = record["entries"][1]
        assert (second["seat"], second["by"]) == (
            0,
            "player" if answer.status == 200 else "timeout",
        )
        assert answer.refusal in ((200, None), (409, "version_conflict"))
        # It checks that every timeout came after its own seat's deadline.
        assert verify(record).holds
