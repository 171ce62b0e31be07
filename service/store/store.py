"""The parts of the store, put together."""

from cardledger.domain.match.evolve import creation_in
from cardledger.domain.shapes import Entry
from cardledger.service.store import keys
from cardledger.service.store.archive import Archive
from cardledger.service.store.archive_outbox import ArchiveOutbox
from cardledger.service.store.backend import Backend
from cardledger.service.store.cache import GameCache
from cardledger.service.store.clock import RedisClock
from cardledger.service.store.commit import Committer
from cardledger.service.store.counters import Counters
from cardledger.service.store.departures import Departures
from cardledger.service.store.due import TURNS, UNATTENDED, WEBHOOKS, DueSet, WaitStarts
from cardledger.service.store.errors import Conflict
from cardledger.service.store.followers import Followers
from cardledger.service.store.keyring import Keyring
from cardledger.service.store.listings import Listings
from cardledger.service.store.moving import Mover
from cardledger.service.store.notices import Notices
from cardledger.service.store.player_keys import PlayerKeys
from cardledger.service.store.reader import GameReader
from cardledger.service.store.rematches import Rematches
from cardledger.service.store.search import Finder
from cardledger.service.store.staging import store_whole
from cardledger.service.store.stored import GameInfo
from cardledger.service.store.ticket_queues import TicketQueues
from cardledger.service.store.uptime import Uptimes
from cardledger.service.store.writer import GameWriter

DEFAULT_CACHE_SIZE = 2000

# Enough for a feed that is keeping up. One that has fallen behind reads the stream.
_RECENT_ENTRIES = 4


class Store:
    def __init__(
        self,
        backend: Backend,
        *,
        tags: int = keys.DEFAULT_TAGS,
        cache_size: int = DEFAULT_CACHE_SIZE,
        whole_logs: bool = False,
        min_replicas: int = 0,
        archive: Archive | None = None,
        signing_key: bytes | None = None,
    ) -> None:
        """With `whole_logs`, a loaded game's `recent` is all of its log, as bots need.

        With no `archive`, whatever needs a game that has left Redis raises DatabaseNeeded.
        """
        keep = None if whole_logs else _RECENT_ENTRIES
        self.backend = backend
        self.tags = keys.tags(tags)
        self.clock = RedisClock()
        self.cache = GameCache(cache_size)
        self.committer = Committer(backend, self.clock, min_replicas)
        self.archive = archive
        self.departures = Departures(backend, self.tags, archive)
        self.mover = Mover(backend, self.committer, self.departures)
        self.archive_outbox = ArchiveOutbox(backend, self.departures, self.tags)
        self.reader = GameReader(backend, self.clock, self.cache, keep, self.departures)
        self.writer = GameWriter(self.committer, self.cache, keep, self.mover)
        self.listings = Listings(backend, tags, self.departures)
        self.finder = Finder(backend, self.listings, self.departures, self.tags)
        self.rematches = Rematches(backend, self.reader, self.departures)
        self.turns = DueSet(backend, TURNS, tags)
        self.unattended = DueSet(backend, UNATTENDED, tags)
        self.wait_starts = WaitStarts(backend)
        self.uptimes = Uptimes(backend, self.clock, tags)
        self.webhooks = DueSet(backend, WEBHOOKS, tags)
        self.followers = Followers(backend, self.clock, self.committer.origin)
        self.player_keys = PlayerKeys(backend, self.committer, self.tags)
        self.tickets = TicketQueues(backend, self.clock, self.committer, self.tags)
        self.counters = Counters(backend)
        self.keyring = Keyring(backend, signing_key)
        self.notices = Notices(backend)

    def set_clock(self) -> None:
        """For work that goes by the time without having read a game first."""
        self.clock.set(self.backend.send(keys.TAG_COUNT, [("TIME",)])[0])

    def ping(self) -> None:
        """Raises StorageUnavailable unless every primary answers."""
        self.backend.ask_primaries(("PING",))

    def add_whole_game(self, entries: list[Entry], info: GameInfo) -> None:
        """It appears at once, however long its log. Raises Conflict if its id is taken."""
        if self.departures.has_left(creation_in(entries[0])["id"]):
            raise Conflict
        store_whole(self.backend, self.committer, self.writer.prepare(None, entries, info).commit)
