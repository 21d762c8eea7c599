"""Why a use case says no. The screens turn each reason into a sentence."""

from enum import Enum, auto

from engine.refusals import Refusal as IllegalMove


class Refusal(Enum):
    UNKNOWN_BUTTON = auto()
    NO_SUCH_TABLE = auto()
    NO_GAME = auto()
    OVER = auto()
    ALREADY_DEALT = auto()
    DEALT_IN = auto()
    DEALT_WITHOUT_YOU = auto()
    NOT_DEALT = auto()
    FULL = auto()
    SEATS_HELD = auto()
    AWAITING_QUEUE = auto()
    QUEUE_FULL = auto()
    ALREADY_SEATED = auto()
    NOT_WAITING = auto()
    MID_MATCH = auto()
    TOO_MANY_TO_TELL = auto()
    BANNED = auto()
    NOT_SEATED = auto()
    NO_CARDS = auto()
    HOST_ONLY = auto()
    TOO_FEW = auto()
    STALE = auto()
    TOO_LATE = auto()
    NO_MACAO_NOW = auto()
    CATCH_LOCKED = auto()
    MAY_NOT_REMOVE = auto()
    ALREADY_GONE = auto()
    MAY_NOT_CONFIGURE = auto()
    MAY_NOT_SET_LANGUAGE = auto()
    SLOW_CLOCK = auto()
    RULES_JUST_CHANGED = auto()
    ADMIN_ONLY = auto()
    KEPT_OUT = auto()
    NOT_IN_GROUP = auto()
    OTHER_GROUP = auto()
    MEMBERS_ONLY = auto()
    NOT_PRACTICE = auto()
    NOT_YOUR_BUTTON = auto()
    NOT_YOUR_RECORD = auto()
    ANONYMOUS = auto()
    PRIVATE_ONLY = auto()
    TOO_FAST = auto()
    ADMIN_UNKNOWN = auto()
    NEWER_RELEASE = auto()
    NOT_FROM_TELEGRAM = auto()
    LAUNCH_EXPIRED = auto()
    NOT_PLAYING_ANYWHERE = auto()
    BAD_FRAME = auto()
    SILENT = auto()
    SEAT_GIVEN_UP = auto()
    OPEN_ELSEWHERE = auto()
    UNAVAILABLE = auto()


Reason = Refusal | IllegalMove


class RefusedError(Exception):
    """It undoes all that its use case has changed."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.name)
        self.reason = reason
