"""One module for each group of routes. A route's docstring is its text in `openapi.yaml`."""

from cardledger.service.api.routes import lobby, operator, pages, play, stats, system, updates

GROUPS = (
    lobby.routes,
    play.routes,
    updates.routes,
    operator.routes,
    stats.routes,
    system.routes,
    pages.routes,
)
