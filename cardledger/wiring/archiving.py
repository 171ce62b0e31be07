"""The archiver."""

from cardledger.service.application.archiver import Archiver
from cardledger.settings import Settings
from cardledger.wiring import database, lifetimes, store


def archiver(settings: Settings) -> Archiver:
    games = store(settings, database(str(settings.database_url), patience=None), for_worker=True)
    return Archiver(games, settings.archive_after_seconds, lifetimes(settings))
