"""Parts of 0.1.0's API that Flask's hooks and the routes' declarations have replaced."""

from collections.abc import Callable, Mapping

from flask import Request, Response
from prometheus_client import CollectorRegistry

from cardledger.service import metrics
from cardledger.service.api import hooks, services
from cardledger.service.api.call import Call
from cardledger.service.api.config import ApiConfig
from cardledger.service.api.keyless import require_local_caller
from cardledger.service.api.operation import Handler
from cardledger.service.api.routing import reply_to_command
from cardledger.service.application.callers import Access
from cardledger.service.application.command_handler import CommandHandler, Done
from cardledger.service.application.watchers import Watchers


class Services(services.Services):
    """Makes its own watchers, and has the handler notify them."""

    def __init__(
        self,
        config: ApiConfig,
        keeper: CommandHandler,
        ask_for_hint: Callable[[str, str], None],
        registry: CollectorRegistry = metrics.REGISTRY,
    ) -> None:
        watchers = Watchers(keeper.store, config.max_listeners, config.listeners_per_token)
        keeper.notify = watchers.wake
        super().__init__(config, keeper, watchers, ask_for_hint, registry)


def answer(
    request: Request,
    services: services.Services,
    handler: Handler,
    parameters: Mapping[str, object],
) -> Response:
    exchange = hooks.Exchange.begin(request, services, handler.__name__, parameters)
    try:
        require_loopback_host(exchange.call)
        response = handler(exchange.call, **parameters)
    except Exception as error:
        response = exchange.refuse(error)
    return exchange.finish(response)


def reply_to_change(done: Done, body: object, status: int = 200) -> Response:
    return reply_to_command(body, status, is_repeat=done.is_repeat)


def require_loopback_host(self: Call) -> None:
    require_local_caller(self.request, self.services.config)


def access(self: Call, game_id: str, *roles: str) -> Access:
    return Access(self.identify(), game_id, roles)


def admitted(self: Call, game_id: str, *roles: str) -> Access:
    checked = access(self, game_id, *roles)
    self.commands.open(checked)
    return checked
