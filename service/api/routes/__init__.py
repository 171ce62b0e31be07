"""One module for each group of routes. A route's docstring is its text in `openapi.yaml`."""

from cardledger.service.api.routes import (
    invites,
    lobby,
    matchmaking,
    operator,
    pages,
    play,
    players,
    proof,
    stats,
    system,
    updates,
)

GROUPS = (
    lobby.routes,
    invites.routes,
    matchmaking.routes,
    play.routes,
    updates.routes,
    players.routes,
    proof.routes,
    operator.routes,
    stats.routes,
    system.routes,
    pages.routes,
)
