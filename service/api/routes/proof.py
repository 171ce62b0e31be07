"""What a player needs to hold the server to its word."""

from flask import Response

from cardledger.domain.ledger.signatures import key_set
from cardledger.service.api.call import Call
from cardledger.service.api.reading import LARGEST_RECORD_BYTES
from cardledger.service.api.routing import Routes, reply
from cardledger.service.api.schemas import proof
from cardledger.service.api.schemas.replays import Replay, ReplayRequest
from cardledger.service.application import sealing
from cardledger.service.application.callers import GUEST, OPERATOR, PLAYER, READERS

routes = Routes("proof", "Signed receipts, the keys that check them and seals, and replays.")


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


@routes.add(
    "POST",
    "/v1/replays",
    "Replay a record",
    roles=(OPERATOR, PLAYER, GUEST),
    guests_by_setting=True,
    body=ReplayRequest(),
    largest_body=LARGEST_RECORD_BYTES,
    replies={200: Replay},
    refusals=(503,),
)
def replay_record(call: Call) -> Response:
    """The positions of a record from any server, a page at a time. It stores nothing.

    The body may have 2 MiB, and one of over 64 KiB needs a `Content-Length`.
    """
    return reply(call.services.replays.replay(**call.asked.body))
