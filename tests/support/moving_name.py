"""A stand-in for a host name that DNS moves from one server to another."""

from tests.faults.relay import Relay


class MovingName(Relay):
    """After a move, the connections that are open stay where they are."""

    def __init__(self, target):
        super().__init__(target.port)
        self.port = int(self.url.rpartition(":")[2])

    def move_to(self, target):
        self._redis_port = target.port
