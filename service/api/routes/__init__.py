"""One module for each group of routes. A route's docstring is its text in `openapi.yaml`."""

from cardledger.service.api.routes import (
    lobby,
    matchmaking,
    operator,
    pages,
    play,
    players,
    stats,
    system,
    updates,
)

GROUPS = (
    lobby.routes,
    matchmaking.routes,
    play.routes,
    updates.routes,
    players.routes,
    operator.routes,
    stats.routes,
    system.routes,
    pages.routes,
)
