"""What the routes work with."""

import threading
from collections.abc import Callable

from prometheus_client import CollectorRegistry

from cardledger.service import metrics
from cardledger.service.api.config import ApiConfig
from cardledger.service.api.newcomers import Newcomers
from cardledger.service.application.batches import Batches
from cardledger.service.application.command_handler import CommandHandler
from cardledger.service.application.heartbeats import WebHeartbeat
from cardledger.service.application.hints import HintDesk
from cardledger.service.application.limits import Limit, Limiter
from cardledger.service.application.lost_news import LostNews
from cardledger.service.application.player_news import PlayerNews
from cardledger.service.application.player_tokens import PlayerTokens
from cardledger.service.application.rating_lookup import RatingLookup
from cardledger.service.application.replays import ReplayDesk
from cardledger.service.application.reviews import AskForReview, ReviewDesk
from cardledger.service.application.watchers import Watchers
from cardledger.service.history.database import Database
from cardledger.service.store.errors import DatabaseNeeded


class Services:
    def __init__(
        self,
        config: ApiConfig,
        commands: CommandHandler,
        watchers: Watchers,
        ask_for_hint: Callable[[str, str], None],
        registry: CollectorRegistry = metrics.REGISTRY,
        stop: threading.Event | None = None,
        database: Database | None = None,
        ask_for_review: AskForReview | None = None,
    ) -> None:
        """`commands` must notify `watchers`. It leaves a heartbeat in Redis until `stop` is set."""
        self.config = config
        self._database = database
        self.commands = commands
        self.store = commands.store
        self.registry = registry
        self.hints = HintDesk(commands, ask_for_hint)
        self.reviews = ReviewDesk(self.store, ask_for_review)
        self.replays = ReplayDesk()
        self.watchers = watchers
        self.batches = Batches(commands, watchers.foresee)
        self.lost_news = LostNews(commands.store.reader)
        self.newcomers = Newcomers()
        # First, so that a revoked token is forgotten before its listeners are woken.
        self.player_tokens = PlayerTokens(self.store)
        self.player_news = PlayerNews(self.store)
        self.ratings = RatingLookup(database)

        self.limiter = Limiter(self.store)
        self.token_limit = Limit(
            "token", config.token_limit, "This token has made too many requests."
        )
        self.guest_limit = Limit("guest", config.guest_limit, "Too many guest requests from here.")
        self.player_limit = Limit(
            "player", config.player_limit, "This player has asked for too many games."
        )
        self.bad_credential_limit = Limit(
            "credential", config.bad_credential_limit, "Too many wrong credentials from here."
        )
        self.invite_guess_limit = Limit(
            "invite", config.invite_guess_limit, "Too many wrong invite codes from here."
        )
        self.review_limit = Limit(
            "review", config.review_limit, "Too many reviews with this token."
        )
        self.upload_limit = Limit("upload", config.review_limit, "Too many records were sent.")
        self.stop = stop or threading.Event()
        self.heartbeat = WebHeartbeat(self.store, notes_outages=commands.lifetimes.return_time)
        self.store.notices.start()
        self.heartbeat.start(self.stop)
        if commands.announces("turn.started") or commands.announces("turn.expiring"):
            watchers.presence.start(self.stop)

    @property
    def history(self) -> Database:
        """Raises DatabaseNeeded where there is none, and WrongDatabase."""
        if self._database is None:
            raise DatabaseNeeded
        self.store.departures.check_archive()
        return self._database
