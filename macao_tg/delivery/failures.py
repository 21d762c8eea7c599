"""The ways in which a Bot API call fails, by what the caller should do next."""


class CallError(Exception):
    retry_after = 0.0


class TransientError(CallError):
    """A timeout, a network fault or a 5xx. The call may or may not have taken effect."""


class FloodError(TransientError):
    def __init__(self, retry_after: float) -> None:
        super().__init__(f"too many requests: retry after {retry_after:g} s")
        self.retry_after = retry_after


class BadTokenError(TransientError):
    """Passing for the games: they wait until the operator supplies a good token."""


class RejectedError(CallError):
    """A 400 or a 403: the same call will fail again."""


class ForbiddenError(RejectedError):
    """The bot may not write there at all: kicked, blocked, muted, or the topic is closed."""


class MutedError(ForbiddenError):
    """The bot may not send, but the players are still there and it may still edit."""


class MigratedError(RejectedError):
    def __init__(self, new_chat_id: int) -> None:
        super().__init__("the group became a supergroup")
        self.new_chat_id = new_chat_id
