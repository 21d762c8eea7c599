"""Each refusal as a calm sentence, short enough for a toast."""

from engine.refusals import Refusal
from macao_tg.model.refusals import Why
from macao_tg.screens.language import Translator, phrase

_UNKNOWN = phrase("That button does not work here.")
_OVER = phrase("That game is over.")
_NO_CARDS = phrase("You hold no cards in this game.")
_DOES_NOT_FIT = phrase("That card cannot be played now.")

SENTENCES: dict[Why | Refusal, str] = {
    Why.UNKNOWN_BUTTON: _UNKNOWN,
    Why.NO_SUCH_TABLE: phrase("That game is not here any more."),
    Why.NO_GAME: phrase("There is no game here at the moment."),
    Why.OVER: _OVER,
    Why.ALREADY_DEALT: phrase("The cards have been dealt. You can join the next game."),
    Why.NOT_DEALT: phrase("The cards have not been dealt yet."),
    Why.FULL: phrase("All six seats are taken."),
    Why.BANNED: phrase("You were removed from this game. You can join the next one."),
    Why.NOT_SEATED: phrase("You have no seat in this game."),
    Why.NO_CARDS: _NO_CARDS,
    Why.HOST_ONLY: phrase("Only the host can do that, or any player after two minutes."),
    Why.TOO_FEW: phrase("Macao needs two players. Wait for a friend, or add a computer."),
    Why.STALE: phrase("The game has moved on since that button. Nothing was played."),
    Why.NO_VOTE: phrase("You missed your last turn. Make a move first, then you can vote."),
    Why.MAY_NOT_REMOVE: phrase(
        "The host can remove a player from the lobby, or after their second timeout. An admin who"
        " is not playing can at any time."
    ),
    Why.ALREADY_GONE: phrase("There is no such player to remove."),
    Why.MAY_NOT_CONFIGURE: phrase("Only a group admin or the current host can change settings."),
    Why.NOT_YOUR_BUTTON: phrase("That button is for someone else."),
    Why.NOT_YOUR_RECORD: phrase("A record shows every hand, so only that game's players get it."),
    Why.ANONYMOUS: phrase("I cannot tell who you are. Send that as yourself, or use the buttons."),
    Why.PRIVATE_ONLY: phrase("This bot shows cards in private chat only."),
    Why.TOO_FAST: phrase("Not so fast, please. Try again in a moment."),
    Refusal.GAME_OVER: _OVER,
    Refusal.NOT_YOUR_TURN: phrase("It is not your turn."),
    Refusal.NOT_PLAYING: _NO_CARDS,
    Refusal.MUST_OPEN: phrase("You open the game with a card, not a draw."),
    Refusal.NOT_IN_HAND: phrase("You do not hold that card."),
    Refusal.DOES_NOT_FIT: _DOES_NOT_FIT,
    Refusal.DOES_NOT_ANSWER: _DOES_NOT_FIT,
    Refusal.NOT_THE_DEMAND: _DOES_NOT_FIT,
    Refusal.CHOICE_NEEDED: _UNKNOWN,
    Refusal.BAD_CHOICE: _UNKNOWN,
}


def explain(t: Translator, reason: Why | Refusal) -> str:
    return t(SENTENCES[reason])
