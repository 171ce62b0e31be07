"""0.1.0's HTTP/1.1 loop, over a socket pair, in front of an app that echoes what it was given."""

import json
import socket
import threading
from http.client import HTTPResponse

import pytest

from cardledger._compat.retired import connection
from cardledger._compat.retired.connection import Connection

GET = b"GET / HTTP/1.1\r\nHost: x\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nHost: x\r\n"


def echo(environ, start_response):
    if environ["PATH_INFO"] == "/stream":
        start_response("200 OK", [])
        return iter([b"one ", b"", b"two"])
    if environ["PATH_INFO"] == "/nothing":
        start_response("204 No Content", [])
        return []
    seen = {name: value for name, value in environ.items() if isinstance(value, str)}
    body = json.dumps({**seen, "body": environ["wsgi.input"].read().decode()}).encode()
    start_response("200 OK", [("Content-Length", str(len(body)))])
    return [body]


class Wire:
    def __init__(self):
        self.socket, theirs = socket.socketpair()
        self.socket.settimeout(20)
        self.connection = Connection(echo, theirs, {}, {})
        self.thread = threading.Thread(target=self._serve, args=[theirs])
        self.thread.start()

    def _serve(self, theirs):
        with theirs:
            self.connection.serve()

    def makefile(self, _mode):
        # Unbuffered, so that reading one reply takes nothing of the next.
        return self.socket.makefile("rb", buffering=0)

    def ask(self, data):
        self.socket.sendall(data)
        response = HTTPResponse(self)
        response.begin()
        response.body = b"".join(iter(lambda: response.read(4096), b""))
        return response

    def echoed(self, data):
        return json.loads(self.ask(data).body)

    def is_closed(self):
        return self.socket.recv(1) == b""


@pytest.fixture
def wire():
    wire = Wire()
    yield wire
    wire.socket.close()
    wire.thread.join()


def test_the_path_is_decoded_and_the_query_is_not(wire):
    seen = wire.echoed(b"GET /a%20b/%C3%A9?x=%20 HTTP/1.1\r\nHost: x\r\n\r\n")
    assert seen["PATH_INFO"].encode("latin-1").decode() == "/a b/é"
    assert seen["QUERY_STRING"] == "x=%20"


def test_a_request_may_arrive_a_byte_at_a_time(wire):
    request = POST + b"Content-Length: 5\r\nX-Note: hi\r\n\r\nhello"
    for byte in request[:-1]:
        wire.socket.sendall(bytes([byte]))
    seen = wire.echoed(request[-1:])
    assert (seen["body"], seen["HTTP_X_NOTE"]) == ("hello", "hi")


def test_pipelined_requests_are_answered_in_order(wire):
    first = wire.echoed(GET.replace(b"/ ", b"/1 ") + GET.replace(b"/ ", b"/2 "))
    assert (first["PATH_INFO"], wire.echoed(b"")["PATH_INFO"]) == ("/1", "/2")


def test_a_chunked_body_is_gathered_and_its_trailers_are_no_headers(wire):
    chunks = b"2\r\nhe\r\n3\r\nllo\r\n0\r\nAuthorization: late\r\n\r\n"
    seen = wire.echoed(POST + b"Transfer-Encoding: chunked\r\n\r\n" + chunks)
    assert (seen["body"], seen["CONTENT_LENGTH"]) == ("hello", "5")
    assert "HTTP_AUTHORIZATION" not in seen


def test_a_client_that_expects_100_continue_gets_it(wire):
    wire.socket.sendall(POST + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
    assert wire.socket.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    assert wire.echoed(b"{}")["body"] == "{}"


def test_an_offer_to_upgrade_is_declined_and_the_body_kept(wire):
    offer = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMA\r\n"
    assert wire.echoed(POST + offer + b"Content-Length: 2\r\n\r\n{}")["body"] == "{}"
    assert wire.ask(GET).status == 200


def test_repeated_headers_are_joined_and_underscored_ones_dropped(wire):
    hops = b"X-Forwarded-For: a\r\nX_Forwarded_For: forged\r\nx-forwarded-for: b\r\n"
    assert wire.echoed(POST + hops + b"\r\n")["HTTP_X_FORWARDED_FOR"] == "a,b"


def test_replies_of_every_framing_leave_the_connection_usable(wire):
    assert wire.ask(GET.replace(b"/ ", b"/stream ")).body == b"one two"
    assert wire.ask(GET.replace(b"/ ", b"/nothing ")).getheader("Transfer-Encoding") is None
    assert wire.ask(GET).status == 200


@pytest.mark.parametrize(
    "request_",
    [b"GET /stream HTTP/1.0\r\n\r\n", b"GET /stream HTTP/1.1\r\nConnection: close\r\n\r\nmore"],
)
def test_a_client_that_keeps_no_connection_reads_to_its_end(wire, request_):
    response = wire.ask(request_)
    assert (response.body, response.getheader("Connection")) == (b"one two", "close")


@pytest.mark.parametrize(
    "start",
    [
        POST + b"Content-Length: 9999999999\r\n\r\n",
        POST + b"Expect: 100-continue\r\nContent-Length: 65537\r\n\r\n",
        POST + b"Transfer-Encoding: chunked\r\n\r\nfffff\r\n" + b"x" * 70_000,
    ],
    ids=["declared", "expected", "chunked"],
)
def test_an_overlong_body_reaches_the_app_without_being_waited_for(wire, start):
    assert int(wire.echoed(start)["CONTENT_LENGTH"]) > 65536
    assert wire.is_closed()


@pytest.mark.parametrize(
    "request_",
    [
        pytest.param(b"\x16\x03\x01 hello\r\n\r\n", id="tls"),
        pytest.param(b"CONNECT localhost:1 HTTP/1.1\r\n\r\n", id="connect"),
        pytest.param(POST + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\nxx", id="two lengths"),
        pytest.param(POST + b"Content-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", id="both"),
        pytest.param(POST + b"Content-Length: -1\r\n\r\n", id="negative"),
        pytest.param(POST + b"X: " + b"x" * 33_000 + b"\r\n\r\n", id="long head"),
        pytest.param(POST + b"X: " + b"x" * 70_000, id="endless head"),
    ],
)
def test_what_is_not_http_gets_a_problem_and_is_closed(wire, request_):
    response = wire.ask(request_)
    assert (response.status, json.loads(response.body)["code"]) == (400, "bad_request")
    assert wire.is_closed()


def test_a_request_that_never_ends_is_dropped(wire, monkeypatch):
    monkeypatch.setattr(connection, "REQUEST_SECONDS", 0.05)
    wire.socket.sendall(POST)
    assert wire.is_closed()


def test_a_drain_lets_a_request_under_way_finish(wire):
    wire.socket.sendall(POST + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
    wire.socket.recv(100)
    wire.connection.close_soon()
    assert wire.ask(b"{}").getheader("Connection") == "close"
    assert wire.is_closed()
