"""`verify` with keys and receipts."""

import json
from base64 import urlsafe_b64encode
from random import Random

import pytest

from cardledger.domain.ledger.receipts import Receipt
from cardledger.domain.ledger.signatures import key_id_of, key_set, public_key_of, sign
from cardledger.domain.match.evolve import undone_by
from tests.audit.records import aborted, eventful_record, new_ledger, play_one

KEY, STRANGERS = bytes(32), bytes(range(32))
KEY_ID = key_id_of(public_key_of(KEY))
RECORD = eventful_record("hand_and_foot")


def receipt(record, seq=0, key=KEY, **changes):
    """For the last entry, by default."""
    entries = record["entries"]
    commitment, entry = entries[0]["events"][0]["commitment"], entries[seq - 1]
    said = Receipt(record["id"], commitment, entry["seq"], entry["hash"], entry["at"])
    return sign(said._replace(**changes), key)


def sealed(record):
    return record | {"seal": receipt(record)}


def history(seed):
    ledger, rng = new_ledger(), Random(seed)
    for _ in range(6):
        play_one(ledger, rng)
    return aborted(ledger)


def part(value):
    return urlsafe_b64encode(json.dumps(value).encode()).rstrip(b"=").decode()


SHOWN, KEPT = history(1), history(2)


@pytest.fixture
def keys(write):
    return write(key_set([public_key_of(KEY)]), "keys")


@pytest.fixture
def check(run, write, keys):
    def check(record, *receipts, flags=()):
        given = [word for it in receipts for word in ("--receipt", it)]
        result = run("verify", "--json", "--keys", keys, *given, *flags, write(record))
        return {"exit_code": result.exit_code, **json.loads(result.stdout)}

    return check


def test_a_seal_is_claimed_only_once_it_has_been_checked(check, run, write, keys):
    report = check(sealed(SHOWN))
    assert (report["exit_code"], report["sealed_by"]) == (0, KEY_ID)
    assert list(report["proved"]) == ["legal", "sealed"]
    assert "aborted, sealed." in run("verify", "--keys", keys, write(sealed(SHOWN))).output
    assert "Give --keys to check its seal." in run("verify", write(sealed(SHOWN))).output


def test_an_unsealed_record_holds_unless_a_seal_is_required(check):
    assert check(SHOWN)["not_proved"]["sealed"].endswith("It has no seal.")
    assert check(SHOWN, flags=["--require-seal"])["exit_code"] == 1


def forged_seals():
    header, payload, signature = receipt(SHOWN).split(".")
    yield receipt(KEPT), "was made for another game"
    yield receipt(SHOWN, 3), "was made for another game"
    yield f"{header}.{payload}.{receipt(KEPT).split('.')[2]}", "has a false signature"
    for algorithm in ("none", "HS256"):
        yield f"{part({'alg': algorithm, 'kid': KEY_ID})}.{payload}.{signature}", "false signature"
    yield f"{part({'alg': 'EdDSA'})}.{payload}.{signature}", "lacks a `kid`"
    yield f"{header}.{part([])}.{signature}", "lacks a `kid`, or one of the fields"
    yield f"{part([])}.{payload}.{signature}", "is a damaged JWS"
    yield {"a": 1}, "is not a compact JWS"
    yield "", "is not a compact JWS"


@pytest.mark.parametrize(("seal", "why"), list(forged_seals()), ids=range(10))
def test_a_seal_that_the_server_did_not_put_there_is_false(check, seal, why):
    report = check(SHOWN | {"seal": seal})
    assert (report["exit_code"], report["status"], report["sealed_by"]) == (1, "false", None)
    assert why in report["reason"]


def test_a_seal_by_a_key_that_was_not_given_neither_holds_nor_is_false(check):
    """An honest server rotates its key, and imports other servers' records."""
    record = SHOWN | {"seal": receipt(SHOWN, key=STRANGERS)}
    report = check(record, receipt(SHOWN, 1))
    assert (report["exit_code"], report["status"], report["proved"]) == (2, "unreadable", {})
    assert "is not among those given" in report["reason"]
    report = check(record, receipt(KEPT, 7))
    assert (report["status"], report["two_histories"]) == ("false", False)


def test_a_receipt_for_an_entry_that_was_undone_is_honest(check):
    undone = next(seq for entry in RECORD["entries"] for seq in undone_by(entry))
    report = check(sealed(RECORD), receipt(RECORD, undone), receipt(RECORD, 1))
    assert (report["status"], report["head_seq"]) == ("holds", undone)
    assert {"seed_fixed", "history"} <= report["proved"].keys()


@pytest.mark.parametrize(
    ("kept", "how"),
    [
        (receipt(KEPT, 7), "another history up to entry 7"),
        (receipt(SHOWN, 7, at="2026-01-01T00:00:00.000Z"), "another history up to entry 7"),
        (receipt(SHOWN, version=9), "is for entry 9, and the record ends at 8"),
        (receipt(SHOWN, 1, commitment="0" * 64), "another commitment"),
    ],
    ids=["head", "time", "length", "commitment"],
)
def test_a_contradiction_proves_two_histories_only_against_a_seal(check, kept, how):
    for record, is_proof in ((sealed(SHOWN), True), (SHOWN, False)):
        report = check(record, receipt(SHOWN, 1), kept)
        assert (report["exit_code"], report["two_histories"]) == (1, is_proof)
        assert report["reason"].startswith("The server signed two histories.") == is_proof
        assert how in report["reason"]


def test_a_receipt_is_held_against_its_own_game_and_needs_it(run, write, keys):
    arguments = ["verify", "--keys", keys, "--receipt", receipt(KEPT, 7, id="other")]
    result = run(*arguments, write(sealed(SHOWN)))
    assert result.exit_code == 1
    assert "two histories" not in result.output
    assert 'A receipt is for the game "other", and no record is.' in result.stderr


@pytest.mark.parametrize("kept", ["", "a.b.c", receipt(SHOWN, key=STRANGERS)], ids=range(3))
def test_a_forged_receipt_accuses_nobody(run, write, keys, kept):
    result = run("verify", "--keys", keys, "--receipt", kept, write(sealed(SHOWN)))
    assert (result.exit_code, result.stdout) == (2, "")
    assert "--receipt" in result.stderr


@pytest.mark.parametrize(
    "content",
    [b"", b"[]", b'{"keys": [7, {"kty": "OKP", "crv": "Ed25519", "x": 7}]}', b" " * 2**21],
    ids=range(4),
)
def test_a_file_without_keys_is_refused(run, write, content):
    result = run("verify", "--keys", write(content, "keys"), write(sealed(SHOWN)))
    assert (result.exit_code, "--keys: It is" in result.stderr) == (2, True)


@pytest.mark.parametrize("flags", [["--require-seal"], ["--receipt", "a.b.c"]])
def test_signatures_are_not_taken_on_trust(run, write, flags):
    result = run("verify", *flags, write(sealed(SHOWN)))
    assert (result.exit_code, "need --keys" in result.stderr) == (2, True)
