"""What a player needs to hold the server to its word."""

from flask import Response

from cardledger.domain.ledger.signatures import key_set
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, reply
from cardledger.service.api.schemas import proof
from cardledger.service.application import sealing
from cardledger.service.application.callers import READERS

routes = Routes("proof", "Signed receipts, and the keys that check them and records' seals.")


@routes.add("GET", "/v1/keys", "Get the public keys", replies={200: proof.KeySet}, refusals=(503,))
def get_keys(call: Call) -> Response:
    """Every key that this deployment has signed with, for `cardledger verify --keys`."""
    return reply(key_set(call.store.keyring.public_keys()))


@routes.add(
    "GET",
    "/v1/games/<game_id>/receipt",
    "Get a receipt",
    roles=READERS,
    reads_game="by_command",
    replies={200: proof.Receipt},
    refusals=(409,),
)
def get_receipt(call: Call, game_id: str) -> Response:
    """For the newest entry. A game that was imported, or that 0.1.0 finished, has none."""
    return reply({"receipt": sealing.receipt_for(call.commands, call.asked.access)})
