"""A program in 0.1.0's words, which wires the service up by hand, still runs."""

import subprocess
import sys

from tests.support.processes import RedisServer
from tests.support.receiver import SECRET, Receiver

PROGRAM = """
import sys
from cardledger import wiring
from cardledger.settings import Settings
from service.api.app import create_app
from service.api.config import ApiConfig
from service.api.services import Services
from service.application import endings, playing
from service.application.callers import OPERATOR, SEAT, Access, Caller
from service.application.tokens import Token
from workers import jobs
from workers.sweeper import Sweeper

redis_url, webhook_url, webhook_secret = sys.argv[1:]
settings = Settings(redis_url=redis_url, webhook_url=webhook_url, webhook_secret=webhook_secret)
keeper = wiring.keeper(settings)
services = Services(config=ApiConfig(), keeper=keeper, ask_for_hint=print)
new_game = {"game": "go_fish", "seats": [{"kind": "human"}] * 2}
made = create_app(services).test_client().post("/v1/games", json=new_game).json

watch = services.watchers.open(made["id"], None)
seat = Access(Caller.holding(Token.parse(made["seat_tokens"][0])), made["id"], (SEAT,))
done = playing.play(services.keeper, seat, None, read_move=lambda _: {"type": "resign"})
print(done.outcome, done.replayed, watch.wait(5).match.status)

class AtOnce:
    def enqueue(self, queue, job, *arguments):
        getattr(jobs, job)(*arguments)
    def length(self, queue):
        return 0

jobs.workshop.set(wiring.workshop(settings))
Sweeper(keeper=keeper, queues=AtOnce()).sweep()
print(keeper.store.counters.figures())
endings.delete_game(keeper=keeper, game_id=made["id"])
"""


def test_it_plays_a_move_wakes_a_listener_and_delivers_webhooks(tmp_path):
    with RedisServer(tmp_path) as redis, Receiver() as receiver:
        program = [sys.executable, "-c", PROGRAM, redis.url, receiver.url, SECRET]
        printed = subprocess.check_output(program, cwd=tmp_path, text=True)
    assert printed.splitlines() == ["2 False finished", "{'webhook_deliveries': 3}"]
