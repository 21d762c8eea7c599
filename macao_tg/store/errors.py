from macao_tg.errors import OperatorError


class StoreUnavailableError(Exception):
    """A passing fault of the database. The same work may succeed later."""


class DatabaseNotReadyError(OperatorError):
    """The database or the network to it may still be starting, so it is worth trying again."""
