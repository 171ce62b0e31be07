"""Who may hear what on the socket. It runs on stock gunicorn, with no heartbeat to fall back on."""

import time
import uuid
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from redis import Redis
from websockets.exceptions import InvalidStatus

from cardledger.service.store.backend import Backend
from cardledger.service.store.store import Store
from tests.clients.shell import blocks
from tests.support.clients import HUMAN, OPEN, SPECTATOR, seqs
from tests.support.embedded import Gunicorn
from tests.support.nginx import Nginx
from tests.support.pair import Remote
from tests.support.processes import eventually
from tests.support.sockets import UNAUTHORIZED, opened, seated
from tests.support.tables import ask

pytestmark = pytest.mark.xdist_group("pair")

TOKEN_LIMIT = 150


@contextmanager
def stock_gunicorn(folder, pair):
    settings = {
        "CARDLEDGER_HEARTBEAT_SECONDS": "99",
        "CARDLEDGER_TOKEN_LIMIT": str(TOKEN_LIMIT),
        "CARDLEDGER_CORS_ORIGINS": "https://app.test",
        "CARDLEDGER_DATABASE_URL": pair.here.server.environment["CARDLEDGER_DATABASE_URL"],
    }
    flags = ("--graceful-timeout", "60", "cardledger.wsgi:app")
    with Gunicorn(folder, pair.redis.url, *flags, **settings) as server:
        remote = Remote(server, urlsplit(server.url).port)
        with closing(remote.http):
            remote.get("/readyz").ok()
            yield remote
    assert "Traceback" not in server.output()


@pytest.fixture(scope="module")
def stock(tmp_path_factory, pair):
    with stock_gunicorn(tmp_path_factory.mktemp("stock"), pair) as remote:
        yield remote


@pytest.fixture(params=["the same process", "another process"])
def operator(request, stock, here):
    return stock if request.param == "the same process" else here


@pytest.fixture
def me():
    return {**HUMAN, "player_id": str(uuid.uuid4())}


def test_revoking_a_seats_token_closes_its_socket_and_no_other(stock, operator):
    game = operator.go_fish()
    with seated(stock, game, 0) as revoked, seated(stock, game, 1) as other:
        game.new_token(0, revoke=True)
        assert revoked.last_words() == (["unauthorized"], UNAUTHORIZED)
        assert seqs(other.next("update")["entries"]) == [2]


def test_a_socket_that_follows_nothing_closes_with_its_token_too(stock, operator):
    game = operator.go_fish()
    with (
        opened(stock, game.credential(0)) as idle,
        seated(stock, game, 0) as unfollowed,
        opened(stock, game.credential(SPECTATOR)) as spectator,
    ):
        unfollowed.send("unfollow", game_id=game.id)
        unfollowed.so_far()
        game.new_token(0, revoke=True)
        assert idle.last_words() == unfollowed.last_words() == (["unauthorized"], UNAUTHORIZED)
        assert spectator.so_far() == []
        operator.delete(game.path).ok()
        assert spectator.last_words() == (["unauthorized"], UNAUTHORIZED)


def test_deleting_the_game_closes_its_tokens_sockets(stock, operator):
    game = operator.go_fish()
    with seated(stock, game, SPECTATOR) as socket:
        operator.delete(game.path).ok()
        assert socket.last_words() == (["not_found"], UNAUTHORIZED)


@pytest.mark.parametrize("ending", ["revoked", "erased"])
def test_a_players_sockets_close_when_their_tokens_end(stock, operator, me, ending):
    game, token = operator.go_fish(me, HUMAN), operator.player_token(me["player_id"])
    with seated(stock, game, token) as following, opened(stock, token) as idle:
        if ending == "revoked":
            operator.player_token(me["player_id"], revoke=True)
        else:
            operator.delete(f"/v1/players/{me['player_id']}").ok()
        assert following.last_words() == idle.last_words() == (["unauthorized"], UNAUTHORIZED)


def test_a_socket_closes_when_its_token_expires(stock, me):
    game = stock.go_fish(me, HUMAN)
    with seated(stock, game, stock.player_token(me["player_id"], ttl_seconds=2)) as socket:
        assert socket.last_words() == (["unauthorized"], UNAUTHORIZED)


def test_leaving_a_seat_ends_a_seats_socket_and_only_that_game_of_a_players(stock, operator, me):
    game, other = operator.create("go_fish", me, HUMAN, OPEN), operator.go_fish(me, HUMAN)
    token = operator.player_token(me["player_id"])
    with seated(stock, game, 0) as seat, seated(stock, game, token) as player:
        operator.delete(f"{game.path}/seats/0").ok()
        assert seat.last_words() == (["unauthorized"], UNAUTHORIZED)
        assert player.refusal() == (403, "forbidden")
        game.join().ok()
        player.play(other, ask("7"))
        assert player.so_far() == []


def test_a_token_opens_no_other_game_and_keeps_its_socket(stock, me):
    mine, theirs = stock.go_fish(me, HUMAN), stock.go_fish()
    player = stock.player_token(me["player_id"])
    for who, refusal in ((0, (401, "unauthorized")), (player, (403, "forbidden"))):
        with opened(stock, mine.credential(who)) as socket:
            socket.send("follow", game_id=theirs.id)
            socket.send_move(theirs, ask("7"))
            socket.send_move(theirs, ask("7"), key="k" * 200)
            assert [socket.refusal() for _ in range(3)] == [refusal] * 3
            theirs.new_token(1)
            assert socket.follow(mine)["view"]["you"] == 0
            assert socket.so_far() == []


def test_one_who_resigns_is_pushed_only_what_a_spectator_is(stock):
    game = stock.create("go_fish", HUMAN, HUMAN, HUMAN)
    with seated(stock, game, 1) as socket:
        update = socket.play(game, {"type": "resign"})
    assert update["view"]["table"] == game.view(SPECTATOR)["table"]


def test_each_message_counts_once_against_the_limit_that_http_has(stock):
    game, allowed = stock.go_fish(), 1
    # The limit is for a minute of the clock.
    eventually(lambda: time.time() % 60 < 50)
    with opened(stock, game.credential(1)) as socket:
        while True:
            socket.send_move(game, ask("9"))
            if (refused := socket.next("refused"))["problem"]["code"] != "not_your_turn":
                break
            allowed += 1
        assert (allowed, refused["problem"]["code"]) == (TOKEN_LIMIT, "rate_limited")
        assert refused["retry_after"] > 0
        game.play(0, ask("K"))
        socket.send_move(game, ask("9"))
        assert socket.refusal() == game.get(1).refusal == (429, "rate_limited")


def test_a_player_is_connected_while_following(pair, here, me):
    game, token = here.go_fish(HUMAN, {**me, **OPEN}), here.player_token(me["player_id"])
    followers = Store(Backend.at(pair.redis.url)).followers
    with seated(here, game, token) as socket, seated(here, game, 0):
        eventually(lambda: followers.has(game.id, 0))
        here.post("/v1/join", {"invite_code": game.invite_code}, by=token).ok()
        assert socket.next("update")["view"]["you"] == 1
        eventually(lambda: followers.has(game.id, 1))
        socket.send("unfollow", game_id=game.id)
        eventually(lambda: not followers.has(game.id, 1))
    eventually(lambda: not followers.has(game.id, 0))


def test_follow_me_tells_of_each_of_the_players_games_and_no_other(stock, operator, me):
    token = operator.player_token(me["player_id"])

    def listed():
        return operator.get("/v1/me/games", by=token).ok()["games"][0]

    with opened(stock, token) as socket:
        socket.send("follow_me")
        assert socket.so_far() == []
        operator.go_fish()
        game = operator.go_fish(HUMAN, me, metadata={"secret": 1})
        assert socket.next("game")["game"] == listed()
        game.play(0, ask("K"))
        assert socket.next("game")["game"] == listed()
        assert socket.play(game, ask("9"))["view"]["turn"] == 0
        assert socket.next("game")["game"] == listed()
        operator.delete(game.path).ok()
        assert socket.next() == {"type": "game_gone", "game_id": game.id}
    with seated(stock, operator.go_fish(), 0) as socket:
        socket.send("follow_me")
        assert socket.refusal() == (403, "forbidden")


def test_changes_whose_notices_were_lost_still_arrive(pair, stock, here, me):
    game, token = here.go_fish(HUMAN, me), here.player_token(me["player_id"])
    with seated(stock, game, token) as socket, Redis.from_url(pair.redis.url) as redis:
        socket.send("follow_me")
        socket.so_far()
        redis.client_kill_filter(_type="pubsub")
        game.play(0, ask("K"))
        news = {message["type"]: message for message in (socket.next(), socket.next())}
    assert (seqs(news["update"]["entries"]), news["game"]["game"]["version"]) == ([2], 2)


def test_it_works_behind_nginx_as_the_docs_set_it_up(tmp_path, stock):
    [config] = [text for language, text in blocks("docs/proxy.md") if language == "nginx"]
    bare = f"location /bare/ {{ proxy_pass {stock.server.url}/; }}"
    game = stock.go_fish()
    with Nginx(tmp_path, config.replace("http://127.0.0.1:8000", stock.server.url) + bare) as nginx:
        for origin in (None, nginx.url, "https://app.test"):
            with opened(nginx.url, game.credential(0), origin=origin) as socket:
                assert socket.follow(game)["view"] == game.view(0)
        with seated(nginx.url, game, 0) as socket:
            socket.play(game, ask("K"))
        with pytest.raises(InvalidStatus, match="426"), opened(f"{nginx.url}/bare"):
            pass


def test_sigterm_closes_sockets_at_once_and_they_resume_elsewhere(tmp_path, pair, here):
    game = here.go_fish()
    with (
        stock_gunicorn(tmp_path, pair) as stock,
        seated(stock, game, 0) as socket,
        opened(stock) as newcomer,
    ):
        held = socket.play(game, ask("K"))["entries"][-1]
        # It fails unless the server is gone well before its graceful time-out.
        assert stock.server.stop() == 0
        assert socket.rest() == newcomer.rest() == ([], 1001)
    game.play(1, ask("9"))
    with opened(here, game.credential(0)) as socket:
        assert seqs(socket.follow(game, after=held["seq"], head=held["hash"])["entries"]) == [3]
