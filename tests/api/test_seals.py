"""Receipts, seals and the keys that sign them."""

import logging
from base64 import b64encode, urlsafe_b64encode
from dataclasses import replace

import pytest
from jwcrypto.jwk import JWK

from cardledger.service.application import sealing
from cardledger.service.store.errors import SigningKeyNeeded
from cardledger.service.store.keyring import KEYRING, Keyring
from cardledger.serving.redis_checks import check_redis
from cardledger.settings import BadSetting, Settings
from tests.support.archived import RESIGN, finished
from tests.support.clients import BOT, HUMAN, OPEN, SPECTATOR
from tests.support.signing import keys_of, opened, receipt_of, signer_of
from tests.support.tables import ask

GIVEN = bytes(range(32))


def key_ids(api):
    return [key["kid"] for key in keys_of(api)["keys"]]


def started_with(private_key, deployment):
    """A web process, as after a restart with this setting."""
    api = deployment.web()
    store = api.services.store
    store.keyring = Keyring(store.backend, private_key)
    store.keyring.start()
    return api


def test_a_receipt_says_how_far_the_game_has_come(api, clock):
    game = api.go_fish(HUMAN, OPEN)
    for step in (game.join, lambda: game.play(0, ask("7")), game.abort, str):
        view = game.view(0)
        said = {name: view[name] for name in ("id", "commitment", "version", "head")}
        assert opened(receipt_of(game), keys_of(api))[1] == {**said, "at": view["updated_at"]}
        clock.advance(1)
        step()
    assert game.record()["seal"] == receipt_of(game, SPECTATOR)


def test_a_keys_id_is_its_thumbprint_and_every_process_has_the_same(api, deployment):
    [key] = keys_of(api)["keys"]
    assert key["kid"] == JWK(**key).thumbprint()
    assert keys_of(deployment.web()) == {"keys": [key]}


def test_no_move_is_signed_even_the_last(api, deployment, monkeypatch, redis):
    with monkeypatch.context() as patch:
        patch.delattr(sealing, "sign")
        game = api.go_fish(BOT, HUMAN)
        deployment.work()
        game.play(1, RESIGN)
    assert not redis.exists(KEYRING)
    assert "seal" in game.record()


def test_a_game_that_finished_before_the_upgrade_is_never_signed_for(api):
    game, store = finished(api), api.services.store
    outline = store.reader.outline(game.id)
    store.writer.amend(outline, replace(outline.info, finished_here=False))
    assert "seal" not in game.record()
    assert game.get(0, "/receipt").refusal == (409, "receipt_unavailable")
    rematch = game.rematch(0, 1)
    rematch.abort()
    assert opened(rematch.record()["seal"], keys_of(api))[1]["id"] == rematch.id


def test_a_seal_outlasts_its_key_an_erasure_and_a_rematch(api, deployment):
    game, [old] = finished(api), key_ids(api)
    seal = game.record()["seal"]
    api.services.store.keyring.rotate()
    rematch = game.rematch(0)
    rematch.abort()
    assert rematch.record()["seal"] != seal
    api.delete("/v1/players/ada").ok()
    other = deployment.web()
    assert game.via(other).record()["seal"] == seal
    new, retired = key_ids(other)
    assert retired == old == signer_of(seal, keys_of(other))
    assert signer_of(finished(api).record()["seal"], keys_of(other)) == new


def test_two_first_readers_agree_across_a_rotation(api, deployment, monkeypatch):
    game, other, seals = finished(api), deployment.web(), []
    writer = api.services.store.writer

    def overtaken(*arguments):
        monkeypatch.undo()
        other.services.store.keyring.rotate()
        seals.append(game.via(other).record()["seal"])
        writer.add_seal(*arguments)

    monkeypatch.setattr(writer, "add_seal", overtaken)
    assert [game.record()["seal"]] == seals


def test_sealing_changes_no_view_or_etag(api):
    game = finished(api)
    before = game.get(0)
    assert "seal" in game.record()
    assert game.get(0, headers={"If-None-Match": before.headers["ETag"]}).status == 304


def test_a_full_redis_still_gives_the_record_and_the_same_seal(api, redis):
    game, _ = finished(api), keys_of(api)
    redis.config_set("maxmemory", 1)
    try:
        record = game.record()
    finally:
        redis.config_set("maxmemory", 0)
    assert record == game.record()
    assert "seal" in record


def test_an_ending_that_a_failover_could_lose_is_not_signed(api, monkeypatch):
    game, store = finished(api), api.services.store
    monkeypatch.setattr("cardledger.service.store.commit.REPLICA_PATIENCE_MS", 1)
    monkeypatch.setattr(store.committer, "min_replicas", 1)
    sealing.seal_all(store, [game.id])
    for route in ("/receipt", "/record"):
        assert game.get(0, route).refusal == (503, "storage_unavailable")
    store.committer.min_replicas = 0
    assert store.reader.outline(game.id).info.seal is None
    sealing.seal_all(store, [game.id])
    assert store.reader.outline(game.id).info.seal == game.record()["seal"]


@pytest.mark.parametrize("first", ["private_key", "rotate"])
@pytest.mark.parametrize("second", ["private_key", "rotate"])
def test_a_process_that_overtakes_another_loses_no_key(api, monkeypatch, first, second):
    backend = api.services.store.backend
    slow, quick, in_use = Keyring(backend), Keyring(backend), []

    def then_overtaken(read=slow._fields):
        monkeypatch.undo()
        fields = read()
        getattr(quick, second)()
        in_use.append(quick.public_keys()[0])
        return fields

    monkeypatch.setattr(slow, "_fields", then_overtaken)
    getattr(slow, first)()
    assert in_use[0] in slow.public_keys()
    assert slow.private_key() == quick.private_key()


def test_a_given_key_signs_and_leaves_no_private_key_in_redis(api, deployment, redis):
    before, [stored] = finished(api), key_ids(api)
    seal = before.record()["seal"]
    api = started_with(GIVEN, deployment)
    assert set(redis.hvals(KEYRING)) == {b""}
    # The public key of the bytes 0 to 31, as OpenSSL derives it.
    assert keys_of(api)["keys"][0]["x"] == "A6EHv_POEL4dcN0Y50vAmWfk1jCbpQ1fHdyGZBJVMbg"
    given = signer_of(receipt_of(api.go_fish()), keys_of(api))
    api = started_with(GIVEN[::-1], deployment)
    assert set(key_ids(api)[1:]) == {stored, given}
    assert before.via(api).record()["seal"] == seal


def test_a_process_that_lacks_the_given_key_makes_none(api, deployment, request):
    given = started_with(GIVEN, deployment)
    game = finished(api)
    for route in ("/receipt", "/record"):
        assert game.get(0, route).refusal == (503, "signing_key_needed")
    assert keys_of(api) == keys_of(given)
    url, _ = request.getfixturevalue("_shared_redis")
    with pytest.raises(BadSetting, match="Set CARDLEDGER_SIGNING_KEY"):
        check_redis(None, Settings(redis_url=url), durability=False)
    with pytest.raises(SigningKeyNeeded):
        api.services.store.keyring.private_key()
    api.services.store.keyring.rotate()
    assert signer_of(game.record()["seal"], keys_of(api)) == key_ids(api)[0]


@pytest.mark.parametrize("text", [b64encode(b"\xfb" * 32), urlsafe_b64encode(b"\xfb" * 32)[:-1]])
@pytest.mark.filterwarnings("error::FutureWarning")
def test_the_setting_takes_either_base64_and_is_never_shown(text):
    settings = Settings.read({"CARDLEDGER_SIGNING_KEY": text.decode()})
    assert settings.signing_key == b"\xfb" * 32
    assert "signing_key" not in repr(settings)
    with pytest.raises(BadSetting, match=r"^CARDLEDGER_SIGNING_KEY must be 32 bytes") as refused:
        Settings.read({"CARDLEDGER_SIGNING_KEY": text.decode()[2:]})
    assert text.decode()[2:20] not in refused.value.message


def test_the_private_key_is_in_no_reply_metric_or_log(api, redis, caplog):
    caplog.set_level(logging.DEBUG)
    game = finished(api)
    paths = ["/v1/keys", f"{game.path}/receipt", f"{game.path}/record", game.path, "/metrics"]
    said = b"".join(api.get(path).body for path in paths) + repr(caplog.records).encode()
    key = redis.hget(KEYRING, "private")
    spellings = [key, key.hex().encode(), b64encode(key)[:42], urlsafe_b64encode(key)[:42]]
    assert not any(it in said + caplog.text.encode() for it in spellings)
