"""Following and moving on the socket."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from random import Random

import pytest
from redis import Redis

from cardledger import verify
from cardledger.service.api.sockets.follows import MOST_ENTRIES
from cardledger.service.store.commit import game_keys
from tests.support.clients import BOT, HUMAN, KINGS, QUEENS, SPECTATOR, seqs
from tests.support.feeds import following, log_after
from tests.support.processes import eventually
from tests.support.sockets import opened, seated
from tests.support.tables import DRAW, ask, discard, lay, undo

pytestmark = pytest.mark.xdist_group("pair")


def test_a_move_is_one_update_for_each_socket_and_is_what_http_shows(here, there):
    game = here.go_fish()
    with (
        seated(here, game, 0) as mover,
        seated(here, game, 1) as rival,
        seated(there, game, SPECTATOR) as far,
    ):
        updates = {0: mover.play(game, ask("K")), 1: rival.next(), SPECTATOR: far.next()}
        assert mover.so_far() == rival.so_far() == far.so_far() == []
    for who, update in updates.items():
        assert (update["entries"], update["view"]) == (game.log(who)[1:], game.view(who))
        assert ("key" in update, update.get("seq")) == ((True, 2) if who == 0 else (False, None))


def test_messages_need_not_wait_for_answers_and_are_done_in_order(here):
    game, moves = here.hand_and_foot(), [DRAW, KINGS, QUEENS, undo(), discard("4C")]
    with opened(here) as socket:
        socket.send("hello", token=game.credential(0))
        socket.send("follow", game_id=game.id)
        for number, move in enumerate(moves):
            socket.send_move(game, move, f"key {number}")
        welcome, *updates = socket.so_far()
    assert welcome == {"type": "welcome"}
    assert [it.get("key") for it in updates] == [None, *(f"key {n}" for n in range(5))]
    assert [seqs(it["entries"]) for it in updates] == [[seq] for seq in range(1, 7)]


def test_an_undo_is_acknowledged_like_any_move(here):
    game = here.hand_and_foot()
    with seated(here, game, 0) as socket:
        updates = [socket.play(game, move) for move in (DRAW, KINGS, undo(), KINGS)]
        assert socket.so_far() == []
    assert log_after([entry for it in updates for entry in it["entries"]]) == game.log(0)[1:]


def test_a_game_that_is_not_followed_is_only_acknowledged(here):
    game = here.go_fish()
    with seated(here, game, 0) as socket:
        socket.send("unfollow", game_id=game.id)
        assert seqs(socket.play(game, ask("K"))["entries"]) == [2]
        game.play(1, ask("9"))
        assert socket.so_far() == []


def test_a_move_sent_just_before_closing_is_played(here):
    game = here.go_fish()
    with opened(here) as socket:
        socket.send("hello", token=game.credential(0))
        socket.send_move(game, ask("K"))
    eventually(lambda: game.view()["version"] == 2)


def test_a_key_is_shared_with_http_and_with_the_seats_player(here, there):
    game = here.go_fish({**HUMAN, "player_id": "keys"}, HUMAN)
    first = game.move(0, ask("7"), key="by http").ok()
    with opened(there, here.player_token("keys")) as socket:
        again = socket.play(game, ask("7"), "by http")
        assert (again["entries"], again["replayed"]) == ([first["entry"]], True)
        second = socket.play(game, ask("K"), "by socket")
        assert "replayed" not in second
        repeat = game.move(0, ask("K"), key="by socket")
        assert (repeat.replayed, [repeat.json["entry"]]) == (True, second["entries"])

        socket.follow(game)
        followed = socket.play(game, ask("7"), "by http")
        assert (followed["entries"], followed["seq"], followed["view"]["version"]) == ([], 2, 3)


def test_a_used_key_is_not_played_again_when_the_move_is_legal_again(here):
    game = here.hand_and_foot()
    with seated(here, game, 0) as socket:
        for move, key in ((DRAW, "a"), (KINGS, "b"), (undo(), "c")):
            socket.play(game, move, key)
        assert socket.play(game, KINGS, "b")["replayed"]
    assert game.view()["version"] == 4


@pytest.mark.parametrize(
    ("who", "move", "key"),
    [
        (1, ask("9"), "new"),
        (0, ask("A"), "new"),
        (0, {"type": "ask", "rank": 7}, "new"),
        (0, {"type": "draw"}, "new"),
        (0, [], "new"),
        (0, {**ask("K"), "expected_version": 1}, "new"),
        (0, {"type": "nonsense"}, "used"),
        (SPECTATOR, {"type": "nonsense"}, "new"),
    ],
)
def test_a_move_is_refused_just_as_over_http(here, who, move, key):
    game = here.go_fish()
    game.move(0, ask("7"), key="used").ok()
    with seated(here, game, who) as socket:
        socket.send_move(game, move, key)
        refused = socket.next("refused")
        assert (refused["key"], refused["game_id"]) == (key, game.id)
        assert refused["problem"] == game.move(who, move, key=key).json
        game.play(0, ask("K"))
        assert seqs(socket.next("update")["entries"]) == [3]


def test_a_stale_cache_neither_refuses_nor_forks(here, there):
    game = here.go_fish()
    with opened(here, game.credential(0)) as first, opened(here, game.credential(1)) as second:
        game.via(there).play(0, ask("K"))
        first.send_move(game, ask("7"))
        assert first.refusal() == (409, "not_your_turn")
        game.via(there).play(1, ask("7"))
        assert second.play(game, ask("9"))["seq"] == 4


def test_moves_go_on_when_redis_forgets_its_scripts(pair, here):
    game = here.go_fish()
    with seated(here, game, 0) as socket, Redis.from_url(pair.redis.url) as redis:
        redis.script_flush()
        assert seqs(socket.play(game, ask("7"))["entries"]) == [2]


def test_tables_at_once_with_rival_devices_each_hear_the_whole_log_once(here, there):
    def play(seed):
        game, rng = here.create("go_fish"), Random(seed)
        with ExitStack() as stack:
            # Each seat has a device on each server, or both on one.
            servers = (here, there if seed % 2 else here)
            devices = [
                stack.enter_context(opened(server, game.credential(seat)))
                for seat in (0, 1)
                for server in servers
            ]
            latest = [device.follow(game) for device in devices]
            logs = [update["entries"] for update in latest]
            while (turn := latest[0]["view"]["turn"]) is not None:
                view, racing = latest[2 * turn]["view"], (2 * turn, 2 * turn + 1)
                for n in racing:
                    move = {**rng.choice(view["legal_moves"]), "expected_version": view["version"]}
                    devices[n].send_move(game, move)
                accepted = 0
                for n, device in enumerate(devices):
                    is_answered = n not in racing
                    while not is_answered or latest[n]["view"]["version"] == view["version"]:
                        message = device.next()
                        is_answered |= "key" in message
                        if message["type"] == "update":
                            accepted += "key" in message
                            latest[n], logs[n] = message, logs[n] + message["entries"]
                assert accepted == 1
        assert logs == [game.log(seat) for seat in (0, 0, 1, 1)]
        assert verify(game.record()).holds

    with ThreadPoolExecutor() as threads:
        list(threads.map(play, range(2)))


def test_a_bot_answers_a_move_on_the_socket(here):
    game = here.go_fish(HUMAN, BOT)
    with seated(here, game, 0) as socket:
        socket.play(game, ask("K"))
        assert socket.next("update")["entries"][0]["by"] == "bot"


def test_it_resumes_on_another_server_from_an_entry_that_was_undone(here, there):
    game = here.hand_and_foot()
    game.play(0, DRAW, KINGS, QUEENS)
    held = game.log(1)
    game.play(0, undo(), KINGS, QUEENS, undo(), discard("4C"))
    for last in held:
        with opened(there, game.credential(1)) as socket:
            update = socket.follow(game, after=last["seq"], head=last["hash"])
        assert log_after(held[: last["seq"]] + update["entries"]) == game.log(1)


def test_a_long_log_comes_in_parts(here):
    game = here.hand_and_foot()
    # A turn can't be so long.
    for seat, meld, card in ((0, KINGS, "4C"), (1, lay("9C*5"), "9D"), (0, KINGS, "5C")):
        moves = [DRAW, *[meld, undo()] * (MOST_ENTRIES // 3), discard(card)]
        with opened(here, game.credential(seat)) as socket:
            for move in moves:
                socket.send_move(game, move)
            for _ in moves:
                socket.connection.recv(20)
    with opened(here, game.credential(0)) as socket:
        parts = [socket.follow(game), socket.next("update")]
    assert [(len(it["entries"]), it.get("more")) for it in parts] == [(500, True), (5, None)]
    assert parts[0]["entries"] + parts[1]["entries"] == game.log(0)


@pytest.mark.parametrize("moves_since", [0, 1, 2, 7])
def test_head_shows_a_lossy_failover_even_once_the_game_has_caught_up(pair, here, moves_since):
    game, rng = here.go_fish(), Random(1)
    with Redis.from_url(pair.redis.url) as redis:
        replica = {key: redis.dump(key) for key in game_keys(game.id)[:2]}
        lost = game.play(0, ask("K"))["entry"]
        for key, value in replica.items():
            redis.restore(key, 0, value, replace=True)
    for number in range(moves_since):
        turn = game.view()["turn"]
        game.play(turn, rng.choice(game.view(turn)["legal_moves"]) if number else ask("7"))
    log, resume = game.log(0), {"after": lost["seq"], "head": lost["hash"]}

    with opened(here, game.credential(0)) as socket:
        socket.send("follow", game_id=game.id, **resume)
        assert socket.next() == {"type": "reset", "game_id": game.id}
        assert socket.next("update")["entries"] == log
        assert socket.follow(game, after=1, head=log[0]["hash"])["entries"] == log[1:]
    with following(game, 0, **resume) as feed:
        assert next(iter(feed)).event == "reset"
        assert feed.catch_up()[0] == log
    with following(game, 0, after=1, head=log[0]["hash"]) as feed:
        assert feed.catch_up()[0] == log[1:]


def test_the_head_of_another_entry_is_no_match(here):
    game = here.go_fish()
    game.play(0, ask("7"))
    with opened(here, game.credential(0)) as socket:
        socket.send("follow", game_id=game.id, after=2, head=game.log()[0]["hash"])
        socket.next("reset")


def test_a_move_is_logged_and_counted_as_over_http(here):
    def counts():
        lines = here.get("/metrics").body.decode().splitlines()
        names = ('moves_total{game="go_fish"}', '_count{operation="play_move"}', 'not_your_turn"}')
        return [float(next(it for it in lines if name in it).split()[-1]) for name in names]

    game, before = here.go_fish(), counts()
    with opened(here, game.credential(0), additional_headers={"X-Request-ID": game.id}) as socket:
        socket.play(game, ask("K"))
        socket.send_move(game, ask("7"))
        socket.so_far()
    assert [now - was for now, was in zip(counts(), before, strict=True)] == [1, 2, 1]
    lines = [json.loads(it) for it in here.server.output().splitlines() if "play_move" in it]
    names = ("game_id", "transport", "status", "code")
    assert [[it[name] for name in names] for it in lines if it["request_id"] == game.id] == [
        [game.id, "socket", 200, None],
        [game.id, "socket", 409, "not_your_turn"],
    ]
