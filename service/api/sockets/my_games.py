"""`follow_me`: telling a player's socket of each change to their list of games."""

from collections.abc import Callable
from itertools import islice

from cardledger.domain.refusal import Refusal
from cardledger.service.api.services import Services
from cardledger.service.api.sockets.connection import Connection
from cardledger.service.api.sockets.messages import game_message
from cardledger.service.application import my_games
from cardledger.service.application.schedule import CLOCK_SLACK_MS
from cardledger.service.store.archive import Search
from cardledger.service.store.errors import DatabaseUnavailable, GameNotFound
from cardledger.service.store.pacing import PAGE


class MyGames:
    """Changes that come faster than they are sent are merged, since an item is a game's state."""

    def __init__(
        self, services: Services, connection: Connection, on_news: Callable[[], None]
    ) -> None:
        self._services = services
        self._connection = connection
        self._on_news = on_news
        self._player_id = ""
        self._stop_listening: Callable[[], None] | None = None
        self._changed: dict[str, None] = {}
        # Notices of changes since this time may have been lost, if it `_must_list`.
        self._listed_at = 0
        self._must_list = False
        # What needed the database in vain. It waits for a heartbeat, so that live games need not.
        self._put_off: dict[str, None] = {}
        self._is_listing_put_off = False

    @property
    def has_news(self) -> bool:
        return bool(self._changed or self._must_list)

    def start(self, player_id: str) -> None:
        if not self._stop_listening:
            self._player_id, self._listed_at = player_id, self._services.store.clock.now()
            news = self._services.player_news
            self._stop_listening = news.listen(player_id, self._on_doubt, self._on_game)

    def stop(self) -> None:
        if self._stop_listening:
            self._stop_listening()

    def look_again(self) -> None:
        self._changed |= self._put_off
        self._must_list |= self._is_listing_put_off
        self._put_off, self._is_listing_put_off = {}, False

    def send_news(self) -> None:
        """Raises StorageUnavailable, and the news then still waits."""
        must_list, self._must_list = self._must_list, False
        game_ids = list(islice(self._changed, PAGE))
        for game_id in game_ids:
            del self._changed[game_id]
        try:
            if must_list:
                self._list_changes()
            self._send(game_ids)
        except Exception:
            self._must_list |= must_list
            self._changed |= dict.fromkeys(game_ids)
            raise

    def _send(self, game_ids: list[str]) -> None:
        items = my_games.items(self._services.store, self._player_id, game_ids)
        found = {item["id"]: item for item in items}
        for game_id in game_ids:
            try:
                item = found.get(game_id) or self._outside_redis(game_id)
            except DatabaseUnavailable:
                self._put_off[game_id] = None
            except Refusal:
                # It is damaged, or in an archive that we lack, and listings leave it out too.
                pass
            else:
                self._connection.send(game_message(game_id, item))

    def _outside_redis(self, game_id: str) -> my_games.MyGame | None:
        try:
            outline = self._services.store.reader.outline(game_id)
        except GameNotFound:
            return None
        return my_games.item(self._player_id, outline.summary, outline.info)

    def _list_changes(self) -> None:
        store = self._services.store
        now, since = store.clock.now(), self._listed_at - CLOCK_SLACK_MS
        search, cursor = Search(self._player_id, updated_after=since, sort="updated"), None
        try:
            while True:
                page = store.finder.page(search, cursor, PAGE)
                self._changed |= dict.fromkeys(summary["id"] for summary, _ in page.games)
                if not (cursor := page.next_cursor):
                    break
        except DatabaseUnavailable:
            self._is_listing_put_off = True
            return
        except Refusal:
            # We lack the archive.
            pass
        self._listed_at = now

    def _on_doubt(self) -> None:
        self._must_list = True
        self._on_news()

    def _on_game(self, game_id: str) -> None:
        self._changed[game_id] = None
        self._on_news()
