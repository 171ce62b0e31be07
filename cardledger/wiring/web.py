"""The parts of a web process."""

from dataclasses import replace

from prometheus_client import CollectorRegistry

from cardledger.service.api.config import ApiConfig
from cardledger.service.api.services import Services
from cardledger.service.application.watchers import Watchers
from cardledger.settings import Settings
from cardledger.wiring import command_handler, database_if_any, queue_url
from cardledger.workers.queues import Dispatcher, Queues


def web_services(settings: Settings, registry: CollectorRegistry) -> Services:
    config, history = _api_config(settings), database_if_any(settings)
    queues, commands = Queues(queue_url(settings)), command_handler(settings, history)
    watchers = Watchers(commands.store, config.max_listeners, config.listeners_per_token)
    commands = replace(commands, dispatch=Dispatcher(queues), notify=watchers.wake)
    return Services(
        config,
        commands,
        watchers,
        queues.ask_for_hint,
        registry,
        database=history,
        ask_for_review=queues.ask_for_review,
    )


def _api_config(settings: Settings) -> ApiConfig:
    def limit(value: int) -> int | None:
        return value if settings.rate_limit else None

    return ApiConfig(
        api_keys=settings.api_keys,
        guests=settings.guests,
        strict_ratings=settings.strict_ratings,
        cors_origins=settings.cors_origins,
        trusted_proxies=settings.trusted_proxies,
        token_limit=limit(settings.token_limit),
        guest_limit=limit(settings.guest_limit),
        player_limit=limit(settings.player_limit),
        bad_credential_limit=limit(settings.bad_credential_limit),
        invite_guess_limit=limit(settings.invite_guess_limit),
        review_limit=limit(settings.review_limit),
        listeners_per_token=limit(settings.listeners_per_token),
        max_listeners=settings.max_listeners,
        heartbeat_seconds=settings.heartbeat_seconds,
        socket_patience_seconds=settings.socket_patience_seconds,
        proxy_signs_in=settings.proxy_signs_in,
    )
