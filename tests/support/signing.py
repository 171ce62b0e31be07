"""Keys and signatures as someone else's JOSE library sees them."""

import json

from jwcrypto.jwk import JWKSet
from jwcrypto.jws import JWS


def keys_of(api):
    return api.get("/v1/keys", by=None).ok()


def receipt_of(game, who=0):
    return game.get(who, "/receipt").ok()["receipt"]


def opened(compact, key_set):
    """The key's id and the payload. It raises unless one of the keys signed it."""
    jws = JWS()
    jws.deserialize(compact)
    key_id = jws.jose_header["kid"]
    jws.verify(JWKSet.from_json(json.dumps(key_set)).get_key(key_id), alg="EdDSA")
    return key_id, json.loads(jws.payload)


def signer_of(compact, key_set):
    return opened(compact, key_set)[0]
