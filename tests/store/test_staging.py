"""A long record goes into Redis in small batches, and appears whole or not at all."""

from itertools import count

import pytest

from cardledger.domain.ledger.memory import Ledger
from cardledger.domain.ledger.verify import verify
from cardledger.domain.match.setup import Setup
from cardledger.service.application import archive, endings
from cardledger.service.store import keys, staging
from cardledger.service.store.errors import GameNotFound, StorageUnavailable
from tests.audit.records import NOON, aborted
from tests.support.clients import FOOT_DECK, HUMAN, KINGS, QUEENS
from tests.support.stepping import Run, stepped
from tests.support.tables import cards

GAME_ID = keys.game_id("00", bytes(32))
BATCH = 3


def record_with_undos(undos):
    options, decks = {"packs": 6, "minimums": [50]}, [cards(FOOT_DECK)]
    setup = Setup.of("hand_and_foot", [HUMAN, HUMAN], options=options, stacked_decks=decks)
    ledger = Ledger(setup, bytes(32), GAME_ID, NOON)
    ledger.play(0, {"type": "draw"})
    for move in [KINGS, QUEENS, {"type": "undo"}] * undos:
        ledger.play(0, move)
    return aborted(ledger, ["Ada", "Bo"])


RECORD = record_with_undos(3)


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    monkeypatch.setattr(staging, "BATCH_ENTRIES", BATCH)


@pytest.fixture
def importer(here):
    """Starts an import of RECORD, which waits before each of its calls to Redis."""
    here.store.set_clock()
    stepped(here.store.backend)
    return lambda: Run(lambda: restore(here))


def restore(commands, record=RECORD):
    return archive.restore(commands.store, record, verify(record).match, longest_name=64)


def stored(commands):
    return archive.verified_record(commands.store, GAME_ID)


def lifetimes(redis):
    return {key.decode(): redis.ttl(key) for key in redis.scan_iter("cardledger:{*")}


def stopped_at_each_call(importer, redis):
    for made in count(1):
        redis.flushall()
        if (run := importer().step(made)).dead:
            assert made > len(RECORD["entries"]) / BATCH
            return
        yield run


def assert_whole_and_tidy(commands, redis):
    assert stored(commands) == RECORD
    assert set(lifetimes(redis).values()) == {-1}
    assert not redis.keys("*staged*")


@pytest.mark.parametrize(
    "limit", [("BATCH_ENTRIES", 1), ("BATCH_ENTRIES", 5), ("BATCH_BYTES", 400)]
)
def test_no_call_carries_more_than_a_batch(here, there, redis, monkeypatch, limit):
    monkeypatch.setattr(staging, "BATCH_ENTRIES", 1000)
    monkeypatch.setattr(staging, *limit)
    sizes, send = [], here.store.backend.send

    def measured(key, commands):
        sizes.append(sum(word in ("XADD", "RPUSH", "RPUSHX") for word in commands[0]))
        return send(key, commands)

    here.store.set_clock()
    monkeypatch.setattr(here.store.backend, "send", measured)
    assert restore(here)
    assert 0 < max(sizes) <= min(limit[1], len(RECORD["entries"]) // 2)
    assert_whole_and_tidy(there, redis)


def test_an_import_that_dies_leaves_the_whole_game_or_keys_that_expire(importer, there, redis):
    for run in stopped_at_each_call(importer, redis):
        run.kill()
        left = lifetimes(redis)
        is_absent = stored(there) is None
        assert all(("staged" in key) == (seconds > 0) for key, seconds in left.items())
        assert not is_absent or all("staged" in key for key in left)
        assert restore(there) == is_absent
        assert stored(there) == RECORD


def test_a_reply_that_is_lost_changes_nothing(importer, there, redis):
    for run in stopped_at_each_call(importer, redis):
        run.lose_reply()
        assert run.finish().result is True
        assert_whole_and_tidy(there, redis)


def test_of_two_imports_at_once_one_stores_the_game(importer, there, redis):
    for run in stopped_at_each_call(importer, redis):
        assert restore(there) != run.finish().result
        assert_whole_and_tidy(there, redis)


@pytest.mark.parametrize("kind", ["log", "game", "undone"])
def test_staged_keys_that_are_evicted_never_make_a_damaged_game(importer, there, redis, kind):
    for run in stopped_at_each_call(importer, redis):
        if evicted := redis.keys(f"*:{kind}:*staged*"):
            redis.delete(*evicted)
            try:
                run.finish()
            except StorageUnavailable:
                assert lifetimes(redis) == {}
            else:
                assert_whole_and_tidy(there, redis)


def time_out_once_stored(commands, redis, monkeypatch, times):
    """As when Redis makes the last commit, but answers too late."""
    send, failures = commands.store.backend.send, count()

    def late(key, commands):
        replies = send(key, commands)
        if redis.exists(keys.own("game", GAME_ID)) and next(failures) < times:
            raise StorageUnavailable("Timeout reading from socket")
        return replies

    commands.store.set_clock()
    monkeypatch.setattr(commands.store.backend, "send", late)


@pytest.mark.parametrize("record", [RECORD, record_with_undos(0)], ids=["staged", "short"])
def test_a_game_that_was_stored_is_not_reported_as_a_failure(here, redis, monkeypatch, record):
    time_out_once_stored(here, redis, monkeypatch, times=2)
    assert restore(here, record) is True


def test_if_redis_stays_silent_the_game_may_have_been_stored(here, there, redis, monkeypatch):
    time_out_once_stored(here, redis, monkeypatch, times=100)
    with pytest.raises(StorageUnavailable, match=f"{GAME_ID} may have been stored"):
        restore(here)
    assert restore(there) is False


def test_a_staged_game_is_deleted_like_any_other(here, redis):
    here.store.set_clock()
    restore(here)
    endings.delete_game(here, GAME_ID)
    assert lifetimes(redis) == {}
    with pytest.raises(GameNotFound):
        here.store.reader.load(GAME_ID)
