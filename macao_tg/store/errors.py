from macao_tg.errors import OperatorError
from macao_tg.model.refusals import Refusal, RefusedError


class StoreUnavailableError(Exception):
    """A passing fault of the database. The same work may succeed later."""


class DatabaseNotReadyError(OperatorError):
    """The database or the network to it may still be starting, so it is worth trying again."""


class OtherBotError(StoreUnavailableError, OperatorError):
    """Another bot runs on this database. One that is starting gives up; one that runs waits."""


class NewerFormatError(RefusedError):
    """A newer release stored this, so it is left untouched for a replica that can read it."""

    def __init__(self) -> None:
        super().__init__(Refusal.NEWER_RELEASE)


class DamagedError(Exception):
    """No release could read this stored table."""
