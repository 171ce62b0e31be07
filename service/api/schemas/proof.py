"""The replies that carry keys and signatures."""

from cardledger.domain.ledger.signatures import key_set
from cardledger.service.api.schemas.base import Reply, example, many, string

_EXAMPLE_KEYS = key_set(["O2onvM62pC1io6jQKm8Nc2UyFXcd4kOmOsBIoYtZ2ik"])


@example(**_EXAMPLE_KEYS["keys"][0])
class PublicKey(Reply):
    """An Ed25519 public key, as a JWK."""

    kty = string("`OKP`.")
    crv = string("`Ed25519`.")
    x = string("The key's 32 bytes, in base64url.")
    kid = string("Its RFC 7638 thumbprint.")
    use = string("`sig`.")
    alg = string("`EdDSA`.")


@example(**_EXAMPLE_KEYS)
class KeySet(Reply):
    """A JWK Set."""

    keys = many(PublicKey, "The key that signs now, and then the retired ones.")


@example(receipt="eyJhbGciOiJFZERTQSIs….eyJhdCI6IjIwMjYt….x1WnqBv0")
class Receipt(Reply):
    """The server's signed word on a game's history so far."""

    receipt = string("A compact JWS, with `kid`, of `{id, commitment, version, head, at}`.")
