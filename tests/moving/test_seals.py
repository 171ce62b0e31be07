"""A seal goes wherever its game does, and the key goes with a backup."""

import gzip
import json
from base64 import b64encode

import pytest

from cardledger.service.application import archiver
from cardledger.service.store.keyring import KEYRING, Keyring
from tests.audit.records import servers_record
from tests.support.clients import OPERATOR
from tests.support.signing import keys_of, signer_of
from tests.support.sites import across_engines, command


def done(result):
    assert result.exit_code == 0, result.output
    return result.output


def exported(site, path):
    done(site.run("export", path))
    return {it["id"]: it for it in map(json.loads, gzip.decompress(path.read_bytes()).splitlines())}


@across_engines
def test_the_archiver_seals_and_a_backup_keeps_the_seals_and_every_key(old, new, tmp_path):
    [first_key] = keys_of(old.api)["keys"]
    left = old.won_by("ada", "bob")
    old.deployment.archive()
    said = done(old.run("rotate-key"))
    assert keys_of(old.api)["keys"][0]["kid"] in said
    seal = left.record()["seal"]
    assert signer_of(seal, keys_of(old.api)) == first_key["kid"]
    assert not old.redis.keys(f"*{left.id}*")

    done(old.run("backup", tmp_path / "backup"))
    new.redis.hset(KEYRING, "private", bytes(32))
    done(new.run("restore", tmp_path / "backup"))
    assert keys_of(new.serve()) == keys_of(old.api)
    assert left.via(new.api).record()["seal"] == seal


def test_a_game_that_left_redis_unsealed_is_sealed_once(old, monkeypatch):
    monkeypatch.setattr(archiver, "seal_all", lambda *_: None)
    game = old.won_by("ada", "bob")
    old.deployment.archive()
    seal = game.record()["seal"]
    done(old.run("rotate-key"))
    old.deployment.archive()
    assert not old.redis.exists(f"cardledger:{{{game.id[:2]}}}:game:{game.id}")
    assert game.record()["seal"] == seal


def test_an_import_keeps_its_own_seal_or_none_and_gets_nothing_of_ours(old, new, tmp_path):
    games = [old.won_by("ada", "bob")]
    old.deployment.archive()
    games.append(old.won_by("ada", "cy"))
    records = exported(old, tmp_path / "old.jsonl.gz")
    done(old.run("rotate-key"))
    assert records == {game.id: game.record() for game in games}
    done(old.run("export", tmp_path / "folder"))
    (tmp_path / "keys").write_text(json.dumps(keys_of(old.api)))
    checked = ["verify", "--keys", tmp_path / "keys", "--require-seal", tmp_path / "folder"]
    assert "2 files: holds 2." in done(command(*checked))

    unsealed = servers_record()
    (tmp_path / "unsealed.json").write_text(json.dumps(unsealed | {"seal": None}))
    done(new.run("import", tmp_path / "old.jsonl.gz", tmp_path / "unsealed.json"))
    api, records = new.serve(), records | {unsealed["id"]: unsealed}
    for step in (new.deployment.archive, str):
        for game_id, record in records.items():
            assert api.get(f"/v1/games/{game_id}/record").ok() == record
            assert api.get(f"/v1/games/{game_id}/receipt").refusal == (409, "receipt_unavailable")
        step()
    assert exported(new, tmp_path / "new.jsonl.gz") == records
    assert games[0].via(api).get(OPERATOR).status == 200


@pytest.mark.parametrize("seal", ["another game's", 7, "a.b.c", "e30." * 900])
def test_an_import_is_refused_with_a_seal_that_is_not_its_own(old, tmp_path, seal):
    if seal == "another game's":
        seal = old.won_by("ada", "bob").record()["seal"]
    (tmp_path / "game.json").write_text(json.dumps(servers_record() | {"seal": seal}))
    result = old.run("import", tmp_path / "game.json")
    assert (result.exit_code, "REFUSED. Its seal" in result.output) == (1, True)


def test_commands_need_the_key_that_the_servers_were_given(old, tmp_path, monkeypatch):
    Keyring(old.api.services.store.backend, bytes(32)).start()
    game = old.won_by("ada", "bob")
    result = old.run("export", tmp_path / "games.jsonl.gz")
    assert (result.exit_code, "Set CARDLEDGER_SIGNING_KEY" in result.output) == (2, True)
    monkeypatch.setenv("CARDLEDGER_SIGNING_KEY", b64encode(bytes(32)).decode())
    assert signer_of(exported(old, tmp_path / "games.jsonl.gz")[game.id]["seal"], keys_of(old.api))
    assert old.run("rotate-key").exit_code == 2
