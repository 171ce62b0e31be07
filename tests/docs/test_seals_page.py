"""The recipe of docs/seals.md, which uses another JOSE library than the server does."""

import json

import pytest
from jwcrypto.jws import InvalidJWSSignature

from tests.clients.shell import blocks
from tests.support.archived import finished
from tests.support.in_process import Deployment, running_redis
from tests.support.signing import keys_of

[RECIPE] = (text for language, text in blocks("docs/seals.md") if language == "python")


def test_the_recipe_accepts_a_seal_and_no_forgery(tmp_path, monkeypatch):
    with running_redis(tmp_path) as (url, _):
        deployment = Deployment.at(url)
        api = deployment.web()
        record, other, keys = finished(api).record(), finished(api).record(), keys_of(api)
        deployment.close()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "keys.json").write_text(json.dumps(keys))

    def follow(seal):
        (tmp_path / "game.json").write_text(json.dumps(record | {"seal": seal}))
        exec(RECIPE, {})

    follow(record["seal"])
    with pytest.raises(AssertionError):
        follow(other["seal"])
    with pytest.raises(InvalidJWSSignature):
        follow(f"{record['seal'].rpartition('.')[0]}.{other['seal'].rpartition('.')[2]}")
