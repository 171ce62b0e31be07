"""Feeds and long polls."""

import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice

import pytest
from redis import Redis

from tests.support.clients import API_KEY, HUMAN, KINGS, OPEN, OPERATOR, QUEENS, SPECTATOR, seqs
from tests.support.feeds import following, log_after
from tests.support.pair import LISTENERS_PER_TOKEN, MAX_LISTENERS
from tests.support.processes import eventually
from tests.support.tables import DRAW, ask, discard, undo

pytestmark = pytest.mark.xdist_group("pair")

A_TURN = (DRAW, KINGS, QUEENS, undo("move"), undo(), KINGS, discard("4C"))


@pytest.fixture
def poll(there):
    """Starts a long poll on the other process, and returns once it is waiting."""
    with ThreadPoolExecutor() as threads:

        def start(game, who, after):
            answer = threads.submit(game.via(there).get, who, "/events", after=after, wait=30)
            eventually(there.listeners)
            return answer

        yield start


def test_each_move_reaches_feeds_on_both_processes_as_each_reader_may_see_it(here, there):
    game = here.hand_and_foot()
    with ExitStack() as stack:
        feeds = [
            (who, stack.enter_context(following(game.via(process), who)), [])
            for who in (0, 1, SPECTATOR)
            for process in (here, there)
        ]
        for version, move in enumerate((None, *A_TURN), 1):
            if move:
                game.play(0, move)
            for who, feed, received in feeds:
                entries, view = feed.catch_up(version)
                received += entries
                assert seqs(entries) == [version]
                assert (log_after(received), view) == (game.log(who), game.view(who))


def test_a_feed_resumes_from_any_seq_even_an_undone_one(here, there):
    game = here.hand_and_foot()
    game.play(0, *A_TURN)
    log = game.log(1)
    for seq in range(9):
        # The header, which a browser sends when it reconnects, outranks the query.
        for process, resume in ((here, {"after": seq}), (there, {"last_seen": seq, "after": 2})):
            with following(game.via(process), 1, **resume) as feed:
                assert feed.catch_up() == ([it for it in log if it["seq"] > seq], game.view(1))


def test_a_long_log_comes_whole_before_the_first_view(here, there):
    game = here.go_fish()
    for _ in range(220):
        game.new_token(1)
    with following(game.via(there), None, access_token=game.credential(0)) as feed:
        assert seqs(feed.catch_up()[0]) == list(range(1, 222))


def test_a_client_that_is_ahead_of_the_log_is_told_to_start_again(here):
    game = here.go_fish()
    with following(game, 0, last_seen=7) as feed:
        assert [message.event for message in islice(feed, 3)] == ["reset", "entry", "view"]


def test_a_feed_whose_entries_redis_has_lost_starts_again(pair, here, there):
    game = here.go_fish()
    with Redis.from_url(pair.redis.url) as redis, following(game.via(there), 0) as feed:
        replica = {key: redis.dump(key) for key in redis.keys(f"*{game.id}")}
        game.play(0, ask("7"))
        feed.catch_up(2)
        with redis.pipeline() as failover:
            for key, value in replica.items():
                failover.restore(key, 0, value, replace=True)
            failover.execute()
        game.play(0, ask("K"))
        assert next(it.event for it in feed if it.event != "heartbeat") == "reset"
        assert feed.catch_up(2)[0] == game.log(0)


def test_a_quiet_feed_has_heartbeats(here):
    with following(here.go_fish(), 0) as feed:
        feed.catch_up()
        assert [message.event for message in islice(feed, 2)] == ["heartbeat"] * 2


def test_a_feed_shows_who_joins_and_that_a_rematch_is_offered(here, there):
    game = here.go_fish(HUMAN, OPEN)
    with following(game.via(there), 0) as feed:
        assert feed.catch_up()[1]["status"] == "waiting"
        game.join(by=API_KEY).ok()
        assert feed.catch_up()[1]["seats"][1]["name"] == "Grace"
        game.abort()
        assert feed.catch_up()[1]["status"] == "finished"
        rematch = game.rematch(1)
        assert feed.catch_up() == ([], game.view(0))
        assert game.view(0)["rematch_id"] == rematch.id


def test_revoking_a_token_ends_its_feeds_and_polls_and_no_others(here, there, poll):
    game = here.go_fish()
    waiting = poll(game, 0, after=1)
    with ExitStack() as stack:
        *revoked, other = (
            stack.enter_context(following(game.via(process), who))
            for process, who in ((here, 0), (there, 0), (there, 1))
        )
        for feed in (*revoked, other):
            feed.catch_up()
        game.play(game.new_token(0, revoke=True), ask("K"))
        assert [feed.rest() for feed in revoked] == [[], []]
        assert waiting.result().refusal == (401, "unauthorized")
        assert seqs(other.catch_up(3)[0]) == [2, 3]


def test_deleting_a_game_ends_its_feeds_and_polls(here, there, poll):
    game = here.go_fish()
    waiting = poll(game, 0, after=1)
    with following(game, 0) as near, following(game.via(there), SPECTATOR) as far:
        assert near.catch_up()[0]
        assert far.catch_up()[0]
        here.delete(game.path).ok()
        assert near.rest() == far.rest() == []
    assert waiting.result().refusal == (404, "not_found")


def test_a_long_poll_returns_with_a_move_made_on_the_other_process(here, poll):
    game = here.go_fish()
    waiting = poll(game, 1, after=1)
    game.play(0, ask("K"))
    page = waiting.result(20).ok()
    assert page == {"entries": game.log(1)[1:], "more": False, "view": game.view(1)}


def test_a_move_whose_notice_was_lost_still_wakes_a_long_poll(pair, here, poll):
    game = here.go_fish()
    waiting = poll(game, 1, after=1)
    with Redis.from_url(pair.redis.url) as redis:
        assert redis.client_kill_filter(_type="pubsub") >= 2
    game.play(0, ask("K"))
    assert seqs(waiting.result(20).ok()["entries"]) == [2]


def test_a_long_poll_waits_only_while_there_is_nothing_to_say(here):
    game = here.go_fish()
    assert seqs(game.get(0, "/events", after=0, wait=30).ok()["entries"]) == [1]
    assert game.get(0, "/events", after=1, wait=0.1).ok()["entries"] == []


def test_a_token_has_only_so_many_listeners_and_hanging_up_frees_one(here):
    game = here.go_fish()

    def poll_as(who):
        return game.get(who, "/events", after=1, wait=0.01)

    with ExitStack() as stack:
        for _ in range(LISTENERS_PER_TOKEN - 1):
            stack.enter_context(following(game, 0))
        with following(game, 0):
            assert game.get(0, "/feed").refusal == poll_as(0).refusal == (429, "rate_limited")
            assert poll_as(1).status == 200
        eventually(lambda: poll_as(0).status == 200)


def test_a_process_that_is_full_of_listeners_refuses_more_and_still_takes_moves(here, there):
    game = here.go_fish()
    with ExitStack() as stack:
        feeds = [stack.enter_context(following(game, OPERATOR)) for _ in range(MAX_LISTENERS)]
        assert game.get(0, "/feed").refusal == (503, "too_many_listeners")
        assert game.via(there).get(0, "/events", after=1, wait=0.01).status == 200
        game.play(0, ask("K"))
        assert all(seqs(feed.catch_up(2)[0]) == [1, 2] for feed in feeds)


def test_a_client_that_stops_reading_is_dropped_and_holds_up_no_other(here):
    game = here.go_fish(metadata={"padding": "x" * 4000})
    with closing(socket.socket()) as stalled, following(game, SPECTATOR) as healthy:
        # Small segments keep both ends' buffers small, so that they soon fill.
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)
        stalled.connect(("127.0.0.1", here.port))
        head = f"GET {game.path}/feed?access_token={API_KEY} HTTP/1.1\r\nHost: localhost\r\n\r\n"
        stalled.sendall(head.encode())
        eventually(lambda: here.listeners() == 2)
        for version in range(2, 80):
            game.new_token(0)
            healthy.catch_up(version)
        # The healthy client has had everything while the other is still stuck.
        assert here.listeners() == 2
        eventually(lambda: here.listeners() == 1)
        game.play(0, ask("K"))
        assert seqs(healthy.catch_up(80)[0]) == [80]
