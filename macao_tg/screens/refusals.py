"""Each refusal as a calm sentence, short enough for a toast."""

from engine.refusals import Refusal as IllegalMove
from macao_tg.model.refusals import Reason, Refusal
from macao_tg.screens.language import Translator, phrase

_UNKNOWN = phrase("That button does not work here.")
_OVER = phrase("That game is over.")
_NO_CARDS = phrase("You hold no cards in this game.")
_HAS_DRAWN = phrase("You have drawn. Play that card, or keep it.")
_DOES_NOT_FIT = phrase("That card cannot be played now.")

SENTENCES: dict[Reason, str] = {
    Refusal.UNKNOWN_BUTTON: _UNKNOWN,
    Refusal.NO_SUCH_TABLE: phrase("That game is not here any more."),
    Refusal.NO_GAME: phrase("There is no game here at the moment."),
    Refusal.OVER: _OVER,
    Refusal.ALREADY_DEALT: phrase("The cards have been dealt."),
    Refusal.DEALT_IN: phrase(
        "The cards have been dealt, and you are in the game. Leaving it now costs 50 points."
    ),
    Refusal.DEALT_WITHOUT_YOU: phrase("The cards have been dealt. You can join the next game."),
    Refusal.NOT_DEALT: phrase("The cards have not been dealt yet."),
    Refusal.FULL: phrase("All six seats are taken. You can queue for the next game."),
    Refusal.SEATS_HELD: phrase("The free seats are held for those invited. You can queue for one."),
    Refusal.AWAITING_QUEUE: phrase(
        "Someone from the queue has not joined yet. Their seat is held for 90 s at most."
    ),
    Refusal.QUEUE_FULL: phrase("The queue is full."),
    Refusal.ALREADY_SEATED: phrase("You have a seat in this game."),
    Refusal.NOT_WAITING: phrase("You are neither invited nor in the queue."),
    Refusal.MID_MATCH: phrase(
        "A match is under way. Its players can drop out, and others can queue."
    ),
    Refusal.TOO_MANY_TO_TELL: phrase(
        "Too many people have asked already. Try again after the next lobby."
    ),
    Refusal.BANNED: phrase("You were removed from this game. You can join the next one."),
    Refusal.NOT_SEATED: phrase("You have no seat in this game."),
    Refusal.NO_CARDS: _NO_CARDS,
    Refusal.HOST_ONLY: phrase("Only the host can do that, or any player after two minutes."),
    Refusal.TOO_FEW: phrase("Macao needs two players. Wait for a friend, or add a computer."),
    Refusal.STALE: phrase("The game has moved on since that button. Nothing was played."),
    Refusal.TOO_LATE: phrase("That question was for the lobby. Nobody was removed."),
    Refusal.NO_MACAO_NOW: phrase("Macao! is for when your play leaves you one card."),
    Refusal.CATCH_LOCKED: phrase("You were wrong a moment ago, so wait three seconds."),
    Refusal.MAY_NOT_REMOVE: phrase(
        "The host can remove a player from the lobby, or after their second timeout. An admin who"
        " is not playing can at any time."
    ),
    Refusal.ALREADY_GONE: phrase("There is no such player to remove."),
    Refusal.MAY_NOT_CONFIGURE: phrase(
        "Only admins set the group's defaults. A host can change their own game under Options."
    ),
    Refusal.MAY_NOT_SET_LANGUAGE: phrase("An admin has set this group's language."),
    Refusal.SLOW_CLOCK: phrase("An admin must first allow the slow clocks, in the settings."),
    Refusal.RULES_JUST_CHANGED: phrase(
        "The rules have just changed. Give the others a few seconds to see that."
    ),
    Refusal.ADMIN_ONLY: phrase("Only a group's admins can do that."),
    Refusal.KEPT_OUT: phrase("This group's admins keep you out of its games."),
    Refusal.NOT_IN_GROUP: phrase("You have left that group."),
    Refusal.OTHER_GROUP: phrase("I am a private bot, and I start no games in this group."),
    Refusal.MEMBERS_ONLY: phrase(
        "I am a private bot. Join a game in one of my groups first, and then you can play here too."
    ),
    Refusal.NOT_PRACTICE: phrase("Hints are for games against the computer."),
    Refusal.NOT_YOUR_BUTTON: phrase("That button is for someone else."),
    Refusal.NOT_YOUR_RECORD: phrase(
        "A record shows every hand, so only that game's players get it."
    ),
    Refusal.ANONYMOUS: phrase(
        "I cannot tell who you are. Send that as yourself, or use the buttons."
    ),
    Refusal.PRIVATE_ONLY: phrase("This bot shows cards in private chat only."),
    Refusal.TOO_FAST: phrase("Not so fast, please. Try again in a moment."),
    Refusal.ADMIN_UNKNOWN: phrase("Telegram did not tell me who the admins are. Try again soon."),
    Refusal.NEWER_RELEASE: phrase("I am being upgraded. Please try again in a minute."),
    Refusal.NOT_FROM_TELEGRAM: phrase("Please open the table with its button in Telegram."),
    Refusal.LAUNCH_EXPIRED: phrase("This table was opened over a day ago. Please open it again."),
    Refusal.NOT_PLAYING_ANYWHERE: phrase(
        "You are in no game just now. Start one in a group, or in our private chat."
    ),
    Refusal.BAD_FRAME: phrase("I could not understand this page. Please open the table again."),
    Refusal.SEAT_GIVEN_UP: phrase("You are no longer at this table."),
    Refusal.SILENT: phrase("The connection went quiet."),
    Refusal.OPEN_ELSEWHERE: phrase("You have opened the table somewhere else."),
    Refusal.UNAVAILABLE: phrase("Something went wrong on my side. Please try again."),
    IllegalMove.GAME_OVER: _OVER,
    IllegalMove.NOT_YOUR_TURN: phrase("It is not your turn."),
    IllegalMove.NOT_PLAYING: _NO_CARDS,
    IllegalMove.MUST_OPEN: phrase("You open the game with a card, not a draw."),
    IllegalMove.NOT_IN_HAND: phrase("You do not hold that card."),
    IllegalMove.DOES_NOT_FIT: _DOES_NOT_FIT,
    IllegalMove.DOES_NOT_ANSWER: _DOES_NOT_FIT,
    IllegalMove.NOT_THE_DEMAND: _DOES_NOT_FIT,
    IllegalMove.CHOICE_NEEDED: _UNKNOWN,
    IllegalMove.BAD_CHOICE: _UNKNOWN,
    IllegalMove.ONE_CARD_ONLY: _UNKNOWN,
    IllegalMove.NOT_ALIKE: _UNKNOWN,
    IllegalMove.BLOCK_ALONE: phrase("A block is played alone."),
    IllegalMove.ONLY_THE_DRAWN_CARD: _HAS_DRAWN,
    IllegalMove.ALREADY_DREW: _HAS_DRAWN,
    IllegalMove.CANNOT_PASS: _UNKNOWN,
    IllegalMove.NOT_EXPOSED: _UNKNOWN,
    IllegalMove.CANNOT_CATCH: _UNKNOWN,
    IllegalMove.NOT_YOUR_SEAT: _UNKNOWN,
}


def explain(t: Translator, reason: Reason) -> str:
    return t(SENTENCES[reason])
