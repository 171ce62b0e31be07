"""Bad input on the socket, and clients that are slow, silent or too many."""

import json
import socket as sockets
from contextlib import ExitStack, contextmanager, suppress

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from cardledger.service.api.reading import LARGEST_BODY_BYTES
from cardledger.service.api.sockets.connection import MOST_OTHER_FRAMES
from cardledger.service.api.sockets.follows import MOST_FOLLOWED
from tests.support.clients import API_KEY, HUMAN, seqs
from tests.support.pair import LISTENERS_PER_TOKEN, MAX_LISTENERS
from tests.support.processes import eventually
from tests.support.sockets import HANDSHAKE, UNAUTHORIZED, opened, seated, socket_url
from tests.support.tables import ask

pytestmark = pytest.mark.xdist_group("pair")

INVALID, MALFORMED = (422, "invalid_request"), (400, "malformed_json")


def test_a_bad_message_is_refused_and_the_socket_plays_on(here):
    game = here.go_fish()
    move = {"type": "move", "game_id": game.id, "key": "k", "move": ask("7")}
    follow = {"type": "follow", "game_id": game.id}
    texts = ["", "{", "NaN", '{"type": "\\ud800"}', "[" * 40 + "]" * 40, "[" * 5000]
    values = [
        *(None, 7, "move", [], {}, {"type": []}, {"type": "dance"}, {"type": "follow"}),
        {"type": "hello", "token": game.credential(1)},
        *({**move, "key": key} for key in (None, "", 7, "k" * 129, "é", "a\r\nb", "a\n")),
        *({**move, "move": it} for it in (None, 7, {})),
        {name: value for name, value in move.items() if name != "key"},
        {**move, "game_id": ["x"]},
        {**move, "dry_run": True},
        *({**follow, "after": after} for after in (-1, "1", 1.5, True, 2**64)),
        *({**follow, "after": 1, "head": head} for head in ("", "z" * 64, "0" * 63 + "\n", 7)),
    ]
    with seated(here, game, 0) as socket:
        for text, refusal in [
            *((text, MALFORMED) for text in texts),
            *((json.dumps(value), INVALID) for value in values),
        ]:
            socket.connection.send(text)
            assert socket.refusal() == refusal, text
        assert seqs(socket.play(game, ask("7"), "k")["entries"]) == [2]


@pytest.mark.parametrize(
    ("first", "code"),
    [
        ({"type": "hello", "token": "nonsense"}, "unauthorized"),
        ({"type": "hello", "token": API_KEY}, "forbidden"),
        ({"type": "hello"}, "invalid_request"),
        ({"type": "ping"}, "unauthorized"),
    ],
)
def test_a_socket_must_begin_with_a_good_hello(here, first, code):
    game = here.go_fish()
    with opened(here) as socket:
        socket.connection.send(json.dumps(first))
        with suppress(ConnectionClosed):
            socket.send("hello", token=game.credential(0))
            socket.send_move(game, ask("7"))
        assert socket.last_words() == ([code], UNAUTHORIZED)
    assert game.view()["version"] == 1


def test_forged_tokens_are_counted_against_their_address(here):
    forged, codes = here.go_fish().credential(0)[:-32] + "x" * 32, []
    while "rate_limited" not in codes:
        assert len(codes) < 130
        with opened(here, additional_headers={"X-Forwarded-For": "192.0.2.77"}) as socket:
            socket.send("hello", token=forged)
            refusals, close_code = socket.last_words()
        codes += refusals
    assert (set(codes[:60]), close_code) == ({"unauthorized"}, 1013)


@pytest.mark.parametrize(
    ("message", "text", "code"),
    [
        (b"{}", False, 1003),
        (b'"\xff"', True, 1007),
        (" " * (LARGEST_BODY_BYTES + 1), True, 1009),
        ([" " * 40_000] * 2, True, 1009),
        ([" "] * (MOST_OTHER_FRAMES + 10), True, 1008),
    ],
    ids=["binary", "not UTF-8", "large", "large in parts", "endless parts"],
)
def test_a_frame_that_is_no_message_closes_the_socket(here, message, text, code):
    with opened(here, here.go_fish().credential(0)) as socket:
        with suppress(ConnectionClosed):
            socket.connection.send(message, text=text)
        assert socket.rest() == ([], code)


def test_a_message_may_come_in_parts_and_fill_the_limit(here):
    with opened(here, here.go_fish().credential(0)) as socket:
        socket.connection.send(['{"type":', " " * (LARGEST_BODY_BYTES - 15), '"ping"}'])
        socket.next("pong")


@contextmanager
def bare(remote, *messages):
    """A client that reads, and answers pings, only when the test does."""
    protocol = ClientProtocol(parse_uri(socket_url(remote.http.base_url)), max_size=None)
    with sockets.socket() as client:
        client.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
        client.settimeout(20)
        client.connect(("127.0.0.1", remote.port))
        protocol.send_request(protocol.connect())
        client.sendall(*protocol.data_to_send())
        protocol.receive_data(client.recv(4096))
        for message in messages:
            protocol.send_text(json.dumps(message).encode())
        client.sendall(b"".join(protocol.data_to_send()))
        yield client, protocol


def read_to_the_end(client, protocol):
    while not protocol.close_rcvd and (data := client.recv(65536)):
        protocol.receive_data(data)
    return [it.opcode for it in protocol.events_received() if isinstance(it, Frame)]


def test_silence_before_hello_or_after_a_ping_closes_it_and_a_pong_keeps_it(here):
    game = here.go_fish()
    hello = {"type": "hello", "token": game.credential(0)}
    with seated(here, game, 0) as alive, bare(here) as mute, bare(here, hello) as deaf:
        assert read_to_the_end(*mute) == [Opcode.CLOSE]
        assert Opcode.PING in read_to_the_end(*deaf)
        assert [protocol.close_rcvd.code for _, protocol in (mute, deaf)] == [1008, 1008]
        assert alive.connection.ping().wait(20)
        alive.play(game, ask("7"))


def test_what_follows_a_close_is_never_taken_for_a_request(here):
    game = here.go_fish()
    abort = f"POST {game.path}/abort HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {API_KEY}\r\n\r\n"
    with bare(here) as (client, protocol):
        protocol.send_close(1000)
        # The server reads 16 KiB at a time.
        client.sendall(b"".join(protocol.data_to_send()).ljust(16 * 1024) + abort.encode())
        # The server stops writing at once, so only a failed write shows that it has finished.
        with pytest.raises(ConnectionError):
            eventually(lambda: client.sendall(b" "))
    assert game.play(0, ask("7"))["view"]["status"] == "playing"


def test_sockets_share_the_places_of_feeds_and_give_them_back(here):
    games = [here.go_fish() for _ in range(MAX_LISTENERS - LISTENERS_PER_TOKEN + 1)]
    with ExitStack() as stack:
        for _ in range(LISTENERS_PER_TOKEN):
            stack.enter_context(seated(here, games[0], 0))
        with opened(here) as extra:
            extra.send("hello", token=games[0].credential(0))
            assert extra.last_words() == (["rate_limited"], 1013)
        for game in games[1:]:
            stack.enter_context(seated(here, game, 0))
        with pytest.raises(InvalidStatus, match="503"):
            stack.enter_context(opened(here))
    eventually(lambda: here.listeners() == 0)


def test_one_socket_follows_many_games_up_to_a_limit(here):
    me = {**HUMAN, "player_id": "collector"}
    *games, extra = (here.go_fish(me, HUMAN) for _ in range(MOST_FOLLOWED + 1))
    with opened(here, here.player_token("collector")) as socket:
        for game in games:
            socket.follow(game)
        socket.send("follow", game_id=extra.id)
        assert socket.refusal() == (422, "too_many_follows")
        socket.send("unfollow", game_id=games[0].id)
        socket.follow(extra)
        for game in (games[0], games[50]):
            game.abort()
        assert (socket.next("update")["game_id"], socket.so_far()) == (games[50].id, [])


def test_a_request_that_is_no_handshake_is_told_so(here):
    faults = ({"Sec-WebSocket-Key": "short"}, {"Sec-WebSocket-Version": "8"}, {"Upgrade": "h2c"})
    for headers in ({}, *({**HANDSHAKE, **fault} for fault in faults)):
        assert here.get("/v1/socket", headers=headers).refusal == (426, "upgrade_required")


@pytest.mark.parametrize("origin", ["https://cards.test", "http://127.0.0.1:1", "null", "http://["])
def test_another_sites_page_is_refused_and_our_own_is_not(here, origin):
    with pytest.raises(InvalidStatus, match="403"), opened(here, origin=origin):
        pass
    with opened(here, here.go_fish().credential(0), origin=f"http://127.0.0.1:{here.port}"):
        pass
