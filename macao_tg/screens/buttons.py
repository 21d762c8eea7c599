"""Every kind of button. Sent buttons outlive releases, so a code never changes its meaning."""

from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from engine.cards import Card, parse_card
from engine.moves import Draw, Play, parse_move
from macao_tg.computer.levels import Level
from macao_tg.model.delivery import Menu
from macao_tg.model.standings import Board
from macao_tg.screens.button_data import ButtonData, TableButton


def _play_or_draw(notation: str) -> Play | Draw:
    if not isinstance(move := parse_move(notation), Play | Draw):
        raise ValueError("a button can only play or draw")
    return move


MoveField = Annotated[Play | Draw, PlainValidator(_play_or_draw)]
CardField = Annotated[Card, PlainValidator(parse_card)]


class NewGame(ButtonData, code="new"): ...


class Join(TableButton, code="join"): ...


class LeaveLobby(TableButton, code="unjoin"): ...


class Cancel(TableButton, code="cancel"): ...


class Start(TableButton, code="start"): ...


class Rematch(TableButton, code="rematch"): ...


class MyCards(TableButton, code="cards"): ...


class ToPrivate(TableButton, code="private"): ...


class ToGroup(TableButton, code="group"): ...


class Finish(TableButton, code="finish"): ...


class WhomToRemove(TableButton, code="who"): ...


class Scores(TableButton, code="scores"): ...


class SendRecord(TableButton, code="record"): ...


class ShowRules(TableButton, code="rules"):
    table_id: int = 0


class Solo(ButtonData, code="solo"):
    level: Level


class SetQuick(TableButton, code="quick"):
    is_on: bool


class SetJokers(TableButton, code="jokers"):
    is_on: bool


class AddComputer(TableButton, code="cpu"):
    level: Level


class MakeMove(TableButton, code="play"):
    turn: int
    move: MoveField


class BeginChoice(TableButton, code="choose"):
    turn: int
    card: CardField


class MoveByCount(TableButton, code="move"):
    """No longer sent, like `ChoiceByCount`: any other move voids it, even a third player's."""

    move_count: int
    move: MoveField


class ChoiceByCount(TableButton, code="pick"):
    move_count: int
    card: CardField


class OpenMenu(TableButton, code="menu"):
    menu: Menu | None = None


class LeaveGame(TableButton, code="quit"):
    owner_id: int


class Vote(TableButton, code="vote"):
    to_stop: bool


class Remove(TableButton, code="remove"):
    person_id: int


class ShowBoard(ButtonData, code="board"):
    board: Board
    page: Annotated[int, Field(ge=0, le=10_000)]


Setting = Literal["language", "clock", "preset", "colour", "spare", "private"]


class Set(ButtonData, code="set"):
    setting: Setting
    value: str


class Forget(ButtonData, code="forget"):
    owner_id: int


class Dismiss(ButtonData, code="dismiss"):
    owner_id: int
    """0 if anyone may press it."""
