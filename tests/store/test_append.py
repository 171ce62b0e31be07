"""The one atomic append."""

import re
from dataclasses import replace

import pytest
from redis.exceptions import ConnectionError as ConnectionLost

from cardledger.domain.match import hosting
from cardledger.domain.refusal import Refusal
from cardledger.service.application import endings
from cardledger.service.application.command_handler import Change, retrying
from cardledger.service.store import keys
from cardledger.service.store.commit import CHANGES_CHANNEL, KeyedOutcome, RequestKey
from cardledger.service.store.errors import Conflict, GameNotFound, StorageUnavailable
from tests.store.games import KEY, append, contents, load, new_game, play, request, stream_seqs
from tests.support.clients import BOT, HUMAN, KINGS, OPEN, QUEENS, seqs
from tests.support.in_process import Deployment
from tests.support.processes import eventually
from tests.support.races import at_once
from tests.support.tables import DRAW, RESIGN, discard, lay, undo


def lose_next_reply(commands, monkeypatch, meanwhile=lambda: None):
    """Redis runs the next script, but the connection breaks before its reply arrives."""
    backend = commands.store.backend
    exchange = backend._exchange

    def exchange_and_break(*arguments):
        exchange(*arguments)
        monkeypatch.setattr(backend, "_exchange", exchange)
        meanwhile()
        raise ConnectionLost

    monkeypatch.setattr(backend, "_exchange", exchange_and_break)


def test_each_entry_is_one_item_of_the_games_stream(here, there, redis):
    game = play(here, new_game(here), DRAW, KINGS)
    assert stream_seqs(redis, game) == [1, 2, 3]
    assert load(there, game).match == game.match


def test_an_entry_comes_back_exactly_as_it_was_written(here, there):
    game = new_game(here, HUMAN, OPEN)
    joining = hosting.join(game.match, game.seed, entropy="\x00é🂡")
    game = here.commit(game, Change(joining)).game
    game = play(here, game, DRAW, RESIGN)
    assert there.store.reader.history(load(there, game)) == list(game.recent)
    aborted = here.commit(new := new_game(here), Change(hosting.call_off(new.match, "aborted")))
    assert load(there, aborted.game).match.result["winners"] == []


def test_a_move_decided_on_an_old_head_conflicts_and_writes_nothing(here, there, redis):
    game = new_game(here)
    append(there, game, DRAW)
    before = contents(redis)
    with pytest.raises(Conflict):
        append(here, game, RESIGN, KEY)
    assert contents(redis) == before


def test_a_change_beside_the_log_conflicts_too(here, there):
    game = new_game(here)
    there.commit(game, Change(info=replace(game.info, hints=False)))
    with pytest.raises(Conflict):
        append(here, game, DRAW)


def test_a_game_is_never_created_over_another(here):
    game = new_game(here)
    again = hosting.create(game.match.id, game.match.setup, game.seed)
    with pytest.raises(Conflict):
        here.commit(None, Change(again, game.info))


def test_the_same_move_in_the_same_millisecond_is_not_mistaken_for_ones_own(here, there, clock):
    game = new_game(here)
    append(there, game, DRAW)
    with pytest.raises(Conflict):
        append(here, game, DRAW)


def test_of_simultaneous_appends_exactly_one_is_written(here, there, redis):
    game = new_game(here)

    def draw(commands):
        try:
            return request(commands, game, DRAW).outcome
        except Refusal as refusal:
            return refusal.code

    assert sorted(at_once(draw, [here, there] * 8), key=str) == [2, *["wrong_phase"] * 15]
    assert stream_seqs(redis, game) == [1, 2]


def test_conflicts_are_retried_a_bounded_number_of_times():
    def always_too_late():
        raise Conflict

    with pytest.raises(StorageUnavailable):
        retrying(always_too_late)


def test_an_outcome_is_written_with_its_entry_and_bars_its_key(here, there):
    game = append(here, new_game(here), DRAW, KEY)
    reader = there.store.reader
    assert reader.load_with_outcome(game.match.id, KEY.name)[1] == KeyedOutcome(KEY.fingerprint, 2)
    assert reader.load_with_outcome(game.match.id, b"another")[1] is None
    with pytest.raises(Conflict):
        append(here, game, KINGS, KEY)


def test_the_callers_key_is_looked_up_before_its_move_is_refused(here):
    game = new_game(here)
    first, repeat = (request(here, game, DRAW, KEY) for _ in range(2))
    assert (first.outcome, first.is_repeat, repeat.outcome, repeat.is_repeat) == (2, False, 2, True)
    with pytest.raises(Refusal, match="different request"):
        request(here, game, KINGS, RequestKey(KEY.name, b"another"))


@pytest.mark.parametrize("key", [KEY, None], ids=["keyed", "unkeyed"])
@pytest.mark.parametrize("later", [[], [lay("KH")]], ids=["still the head", "overtaken"])
def test_a_move_whose_reply_is_lost_is_played_once(here, there, monkeypatch, key, later):
    game = play(here, new_game(here), DRAW, lay("KH*3 | QH*3"))
    lose_next_reply(here, monkeypatch, lambda: [play(there, game, move) for move in later])
    assert request(here, game, lay("KH"), key).outcome == 4
    assert load(there, game).match.version == 4 + len(later)


def test_a_move_whose_reply_is_lost_is_not_played_again_once_undone(here, there, monkeypatch):
    game = play(here, new_game(here), DRAW)
    lose_next_reply(here, monkeypatch, lambda: play(there, game, undo()))
    assert request(here, game, KINGS).outcome == 3
    assert load(there, game).match.version == 4


def test_a_creation_whose_reply_is_lost_succeeds(here, redis, monkeypatch):
    new_game(here)
    lose_next_reply(here, monkeypatch)
    assert stream_seqs(redis, new_game(here)) == [1]


def test_undo_takes_entries_out_of_the_stream_and_keeps_them_for_the_record(here, there, redis):
    game = play(here, new_game(here), DRAW, KINGS)
    # What another wrote in the middle of the turn stays.
    game = here.commit(game, Change(hosting.announce_token(game.match, 1, revoked=False))).game
    game = play(here, game, QUEENS, undo())
    assert stream_seqs(redis, game) == [1, 2, 4, 6]
    assert seqs(there.store.reader.entries(load(there, game), 0, 10)) == [1, 2, 4, 6]
    assert seqs(there.store.reader.history(game)) == [1, 2, 3, 4, 5, 6]
    assert there.store.reader.entry(game, 3)["move"] == KINGS


def test_an_undo_that_conflicts_removes_nothing(here, there, redis):
    game = play(here, new_game(here), DRAW, KINGS)
    play(there, game, discard("4C"))
    with pytest.raises(Conflict):
        append(here, game, undo())
    assert stream_seqs(redis, game) == [1, 2, 3, 4]


def test_each_append_is_announced_and_a_conflict_is_not(here, there):
    heard = []
    there.store.notices.on(CHANGES_CHANNEL, lambda notice: heard.append(notice.split()[0]))
    there.store.notices.start()
    assert there.store.notices.connected.wait(30)
    game = new_game(here)
    append(here, game, DRAW)
    with pytest.raises(Conflict):
        append(here, game, DRAW)
    last = new_game(here)
    eventually(lambda: last.match.id in heard)
    assert heard == [game.match.id, game.match.id, last.match.id]


def test_every_key_of_a_game_shares_its_hash_tag(here, redis):
    game = new_game(here)
    request(here, play(here, game, DRAW, KINGS, undo()), RESIGN, KEY)
    tags = {re.search(rb"\{(.*?)\}", key)[1].decode() for key in redis.keys("*")}
    assert tags == {game.match.id[:2]}


def test_scripts_that_redis_has_forgotten_are_sent_again(here, redis):
    game = new_game(here)
    redis.script_flush()
    assert load(here, play(here, game, DRAW)).match.version == 2


def test_more_callers_than_a_pool_has_connections_are_all_served(here):
    game = new_game(here)
    assert at_once(lambda _: load(here, game).match.version, range(150)) == [1] * 150


def test_a_delete_leaves_no_key_or_member_behind(here, there, redis):
    bystander = new_game(here, BOT, HUMAN)
    before = contents(redis)
    tag = keys.tag_of(bystander.match.id)
    # Sixteen games in a row have every tag, and so one shares the bystander's keys.
    waiting = [new_game(here, HUMAN, OPEN) for _ in range(16)]
    assert tag in {keys.tag_of(game.match.id) for game in waiting}
    live, finished = new_game(here, turn_seconds=60), new_game(here)
    request(here, play(here, live, DRAW, KINGS, undo()), discard("4C"), KEY)
    play(here, finished, RESIGN)
    here.store.turns.count_failure(live.match.id)
    here.store.webhooks.count_failure(here.store.webhooks.members_of(live.match.id)[0])

    for game in (*waiting, live, finished):
        endings.delete_game(there, game.match.id)
    assert contents(redis) == before


def test_an_append_does_not_bring_a_deleted_game_back(here, there, redis):
    game = new_game(here)
    endings.delete_game(there, game.match.id)
    with pytest.raises(GameNotFound):
        request(here, game, DRAW)
    assert contents(redis) == {}


def test_a_full_redis_refuses_a_whole_append_and_still_reads_and_deletes(real_redis):
    url, redis = real_redis
    redis.flushall()
    commands = Deployment.at(url).commands()
    game = play(commands, new_game(commands), DRAW, KINGS)
    before = contents(redis)
    redis.config_set("maxmemory", 1)
    try:
        for move in (undo(), RESIGN):
            with pytest.raises(StorageUnavailable):
                request(commands, game, move, KEY)
        assert contents(redis) == before
        assert load(commands, game).match == game.match
        endings.delete_game(commands, game.match.id)
        assert contents(redis) == {}
    finally:
        redis.config_set("maxmemory", 0)
