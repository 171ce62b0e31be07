"""The values that the spec's examples share. `/docs` puts real ones in place of the ids."""

from cardledger.domain.events import EXAMPLE_ID

EXAMPLE_INVITE_CODE = "0AK3VQ7MZX2B"
EXAMPLE_TICKET_ID = "0a41c7e2b95d08f36a7c1e5d90b3f8a2647cd1e0"
# Unlike anyone's real id, since the examples get tried on real servers.
EXAMPLE_PLAYER_ID = "example-ada"

# By the name of a route's parameter.
EXAMPLES_IN_PATH = {
    "game_id": EXAMPLE_ID,
    "seat": 0,
    "code": EXAMPLE_INVITE_CODE,
    "ticket_id": EXAMPLE_TICKET_ID,
}
