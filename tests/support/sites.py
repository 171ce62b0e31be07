"""A deployment in this process, with both stores, on which commands can be run."""

import pytest
from click.testing import CliRunner
from redis import Redis

from cardledger import wiring
from cardledger.cli import main
from tests.support.clients import HUMAN
from tests.support.databases import ENGINES
from tests.support.in_process import Deployment

across_engines = pytest.mark.parametrize("engines", [ENGINES, ENGINES[::-1]], ids="-to-".join)


def person(player_id):
    return {**HUMAN, "player_id": player_id, "name": player_id.title()}


def command(*arguments):
    return CliRunner(catch_exceptions=False).invoke(main, list(map(str, arguments)))


class Site:
    """It begins with no server, and an empty Redis."""

    def __init__(self, redis_url, database_url):
        self.redis = Redis.from_url(redis_url)
        self.redis.flushall()
        self.redis_url = redis_url
        self.flags = ["--redis-url", redis_url, "--database-url", database_url]
        self.database = wiring.database(database_url, patience=None)
        self.deployment = None

    def serve(self, **settings):
        self.deployment = Deployment.at(self.redis_url, database=self.database, **settings)
        self.api = self.deployment.web()
        return self.api

    def run(self, *arguments):
        return command(*arguments, *self.flags)

    def won_by(self, winner, loser, **settings):
        """A finished game."""
        game = self.api.create("go_fish", person(winner), person(loser), **settings)
        game.play(1, {"type": "resign"})
        return game

    def close(self):
        if self.deployment:
            self.deployment.close()
        self.database.close()
        self.redis.close()
