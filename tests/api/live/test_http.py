"""What real clients send on the wire."""

import json
import socket
from http.client import HTTPResponse

import pytest

from tests.support.clients import API_KEY, BOT, HUMAN
from tests.support.contract import conforming

pytestmark = pytest.mark.xdist_group("pair")

BODY = json.dumps({"game": "go_fish", "seats": [HUMAN, BOT]})
POST = (
    "POST /v1/games HTTP/1.1\r\nHost: localhost\r\n"
    f"Authorization: Bearer {API_KEY}\r\nContent-Type: application/json\r\n"
)
WHOLE = f"Content-Length: {len(BODY)}\r\n\r\n{BODY}"
HEALTH = "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n"


def chunked(*parts):
    chunks = "".join(f"{len(part):x}\r\n{part}\r\n" for part in (*parts, ""))
    return f"Transfer-Encoding: chunked\r\n\r\n{chunks}"


def reply_to(connection, request, method="GET"):
    connection.sendall(request.encode())
    response = HTTPResponse(connection, method=method)
    response.begin()
    return response.status, response.read()


ACCEPTED = {
    "in chunks": POST + chunked(BODY[:9], BODY[9:]),
    "offering an upgrade": POST + "Connection: Upgrade\r\nUpgrade: h2c\r\n" + WHOLE,
    "of exactly 64 KiB": POST + chunked(BODY.ljust(65536)),
}
REPLAY = POST.replace("games", "replays")
REFUSED = {
    "not HTTP": ("hello\r\n\r\n", "bad_request"),
    "a huge head": (POST + f"X-Padding: {'x' * 100_000}\r\n" + WHOLE, "bad_request"),
    "a length that is none": (POST + "Content-Length: -1\r\n\r\n", "bad_request"),
    "two lengths": (POST + "Content-Length: 2\r\n" + WHOLE, "bad_request"),
    "a promise of a huge body": (POST + "Content-Length: 10000000000\r\n\r\n", "body_too_large"),
    "a large body": (POST + "Content-Length: 300000\r\n\r\n" + " " * 300_000, "body_too_large"),
    "a huge record": (REPLAY + "Content-Length: 2097153\r\n\r\n", "body_too_large"),
    "a large record in chunks": (REPLAY + chunked(*[" " * 1000] * 70), "body_too_large"),
    "too many chunks": (POST + chunked(BODY, *[" " * 1000] * 70), "body_too_large"),
}


@pytest.mark.parametrize("how", ACCEPTED)
def test_a_body_is_read_however_it_is_framed_and_the_connection_goes_on(here, how):
    with here.connect() as connection:
        assert reply_to(connection, ACCEPTED[how])[0] == 201
        assert reply_to(connection, HEALTH)[0] == 200


@pytest.mark.parametrize("what", REFUSED)
def test_a_request_that_cannot_be_read_gets_a_problem(here, what):
    request, code = REFUSED[what]
    with here.connect() as connection:
        status, body = reply_to(connection, request)
    problem = conforming("Problem", json.loads(body))
    assert (problem["status"], problem["code"]) == (status, code)


def test_a_request_may_come_a_byte_at_a_time(here):
    with here.connect() as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for letter in POST + WHOLE:
            connection.sendall(letter.encode())
        assert reply_to(connection, "")[0] == 201


def test_a_client_that_asks_first_is_told_to_continue(here):
    with here.connect() as connection:
        connection.sendall(f"{POST}Expect: 100-continue\r\n{WHOLE.removesuffix(BODY)}".encode())
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        assert reply_to(connection, BODY)[0] == 201


def test_replies_with_no_body_leave_the_connection_fit_for_the_next(here):
    game = here.go_fish()
    rest = f" HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {API_KEY}\r\n"
    bodiless = [
        ("HEAD", f"{game.path}{rest}", 200),
        ("HEAD", f"{game.path}/feed{rest}", 200),
        ("HEAD", f"/nowhere{rest}", 404),
        ("GET", f"{game.path}{rest}If-None-Match: *\r\n", 304),
        ("DELETE", f"{game.path}{rest}", 204),
    ]
    with here.connect() as connection:
        for method, request, status in bodiless:
            assert reply_to(connection, f"{method} {request}\r\n", method) == (status, b"")
        assert reply_to(connection, HEALTH) == (200, b'{"status":"ok"}')
    assert here.listeners() == 0


def test_a_record_may_be_larger_than_other_bodies(here):
    game = here.go_fish()
    game.abort()
    body = json.dumps({"record": game.record()}).rjust(2**21).encode()
    assert len(here.post("/v1/replays", body).ok()["positions"]) == 2
