"""A socket's frames, on a pair of sockets in this process."""

import gevent
import pytest
from gevent import socket
from websockets.client import ClientProtocol
from websockets.protocol import State
from websockets.uri import parse_uri

from cardledger.service.api.newcomers import MOST_NEWCOMERS, Newcomers
from cardledger.service.api.sockets.connection import LARGEST_BACKLOG_BYTES, Connection

SIZE = 10_000


@pytest.fixture
def ends():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        theirs.settimeout(20)
        connection = Connection(ours, lambda: None)
        yield connection, theirs, ClientProtocol(parse_uri("ws://localhost"), state=State.OPEN)
        theirs.close()
        connection.finish()


def numbered(number):
    return b"%d" % number + b" " * SIZE


def test_a_slow_client_is_never_waited_for_or_skipped_but_closed(ends):
    connection, client, protocol = ends
    other = gevent.spawn(lambda: None)
    for number in range(1000):
        connection.send(numbered(number))
    assert not other.dead
    assert not connection.is_open
    assert len(connection.backlog) < LARGEST_BACKLOG_BYTES + 2 * SIZE

    while not protocol.close_rcvd:
        protocol.receive_data(client.recv(65536))
    *messages, _ = (frame.data for frame in protocol.events_received())
    assert len(messages) * SIZE > LARGEST_BACKLOG_BYTES
    assert (messages, protocol.close_rcvd.code) == ([*map(numbered, range(len(messages)))], 1013)


def test_a_client_that_reads_is_kept_and_one_that_stops_is_closed(ends):
    connection, client, _ = ends

    def fill():
        while not connection.backlog:
            connection.send(numbered(0))

    def read():
        while connection.backlog:
            client.recv(65536)

    fill()
    reader = gevent.spawn(read)
    connection.await_reader(20)
    reader.kill()
    assert (connection.is_open, connection.backlog) == (True, b"")
    fill()
    connection.await_reader(0.01)
    assert connection.close_code == 1013


def test_a_client_that_sends_faster_than_it_is_answered_is_not_read(ends):
    connection, client, protocol = ends
    for number in range(200):
        protocol.send_text(numbered(number))
    gevent.spawn(client.sendall, b"".join(protocol.data_to_send()))
    gevent.sleep(0.1)
    assert 0 < len(connection.arrived) < 20
    for number in range(200):
        while not connection.arrived:
            gevent.sleep(0.001)
        assert connection.take() == numbered(number)


def test_the_newcomer_that_has_waited_longest_makes_room():
    newcomers, turned_away = Newcomers(), []
    for number in range(MOST_NEWCOMERS + 3):
        newcomers.add(number, lambda number=number: turned_away.append(number))
        newcomers.discard(1)
    assert turned_away == [0, 2]
