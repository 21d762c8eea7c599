class StoreUnavailableError(Exception):
    """A passing fault of the database. The same work may succeed later."""
