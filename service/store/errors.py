"""What can go wrong in the store."""

from cardledger.domain.refusal import Refusal


class StorageUnavailable(Exception):
    """Redis did not answer, or refused. A write that was under way may or may not have happened."""


class DatabaseUnavailable(StorageUnavailable):
    """As StorageUnavailable, for the SQL database. Live games don't need it."""


class WrongDatabase(DatabaseUnavailable):
    """This Redis is archived in another database, which this one can't simply replace."""

    def __init__(self, *, have_left: bool = True) -> None:
        super().__init__(
            "games have left this Redis for another database. Set CARDLEDGER_DATABASE_URL to that "
            "one, or if it is lost for good, run `serve` or `worker` once with --new-database"
            if have_left
            else "this Redis is archived in another database, so this one's games may have been "
            "deleted or erased since. Set CARDLEDGER_DATABASE_URL to that one or to an empty one, "
            "or to keep these games, run `serve` or `worker` once with --new-database"
        )


class DatabaseNeeded(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "database_needed", "This needs a database, and CARDLEDGER_DATABASE_URL is not set."
        )


class SigningKeyNeeded(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "signing_key_needed",
            "This deployment's signing key is not in Redis. Set CARDLEDGER_SIGNING_KEY, or run "
            "`cardledger rotate-key` to keep a new one there.",
        )


class Conflict(Exception):
    """The game is no longer as it was when the change was decided. Nothing was written."""


class GameNotFound(Refusal):
    def __init__(self) -> None:
        super().__init__("not_found", "There is no such game.")


class CorruptGame(Refusal):
    def __init__(self, why: str) -> None:
        super().__init__(
            "game_corrupt", f"This game's stored data is damaged ({why}) and must be restored."
        )
