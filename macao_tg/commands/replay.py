"""`macao-tg replay`: recorded games, told for a person or printed as positions."""

import codecs
import io
import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import TextIO

from engine.events import Event, Happened
from engine.game import Debt, Game
from engine.legal import legal_moves
from engine.record import Record, ReplayError, parse_record, positions, replay
from engine.refusals import MalformedError
from engine.scoring import Loss, scores
from macao_tg.computer.hint import hint
from macao_tg.computer.history import history_of
from macao_tg.computer.levels import Level
from macao_tg.errors import OperatorError

LONGEST_LINE = 1_000_000

_SENTENCES = {
    Happened.PLAYED: "seat {seat} plays {card}",
    Happened.STACKED: "seat {seat} stacks {card}",
    Happened.BLOCKED: "seat {seat} blocks with {card}",
    Happened.CANCELLED: "seat {seat} cancels the debt with {card}",
    Happened.DREW: "seat {seat} draws {drawn}",
    Happened.SKIPPED: "seat {seat} loses a turn",
    Happened.WENT_OUT: "seat {seat} is out",
    Happened.LEFT: "seat {seat} leaves",
    Happened.RESHUFFLED: "the discards are reshuffled",
    Happened.PASSED: "seat {seat} keeps the card",
    Happened.SAID_MACAO: "seat {seat} says Macao",
    Happened.CAUGHT: "seat {by} catches seat {seat}",
}
_LOSSES = {
    None: "",
    Loss.LAST: ", last with cards",
    Loss.LAST_WITH_JOKER: ", last and holding a Joker",
    Loss.THIRD_OUT: ", third to go out",
    Loss.LEFT: ", left the game",
}


def main(arguments: Namespace) -> int:
    status = 0
    level = Level(arguments.hint) if arguments.hint else None
    with _open(arguments.file) as source:
        for number, line in _lines(source):
            try:
                record = _parse(line)
                if arguments.json:
                    print(json.dumps(_position(record, level)))
                else:
                    _tell(record, level)
            except (MalformedError, ReplayError) as error:
                status = 1
                _report(error, number, as_json=arguments.json)
            sys.stdout.flush()
    return status


def _open(path: str) -> TextIO:
    try:
        raw = open(sys.stdin.fileno() if path == "-" else path, "rb")  # noqa: SIM115
    except OSError as error:
        raise OperatorError(f"cannot read {path}: {error.strerror}") from None
    utf16 = raw.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return io.TextIOWrapper(raw, encoding="utf-16" if utf16 else "utf-8-sig", errors="replace")


def _lines(source: TextIO) -> Iterator[tuple[int, str]]:
    """Numbered lines that are not blank. An overlong one is cut just past the limit."""
    number = 0
    while line := source.readline(LONGEST_LINE + 1):
        number += 1
        if line.strip():
            yield number, line.rstrip("\n")
        while line and not line.endswith("\n"):
            line = source.readline(LONGEST_LINE)


def _parse(line: str) -> Record:
    if len(line) > LONGEST_LINE:
        raise MalformedError(f"the line is longer than {LONGEST_LINE:,} characters")
    try:
        written = json.loads(line)
    except (ValueError, RecursionError):
        raise MalformedError("the line is not JSON; write each record on one line") from None
    return parse_record(written)


def _position(record: Record, level: Level | None) -> dict[str, object]:
    game = replay(record)
    if game.ending:
        result = scores(game)
        return {
            "over": True,
            "hands": game.hands,
            "places": [score.seat for score in result],
            "points": [score.points for score in sorted(result)],
            "ending": game.ending,
        }
    return {
        "over": False,
        "hands": game.hands,
        "turn": game.turn,
        "owed": game.duty.cards if isinstance(game.duty, Debt) else 0,
        "legal": [str(move) for move in legal_moves(game)],
        **({"exposed": game.exposed} if game.rules.call_macao else {}),
        **({"hint": str(hint(level, game, history_of(record)))} if level else {}),
    }


def _report(error: Exception, line: int, *, as_json: bool) -> None:
    move = {"move": error.move} if isinstance(error, ReplayError) else {}
    if as_json:
        print(json.dumps({"error": str(error), **move}))
    else:
        where = f"line {line}, move {move['move']}" if move else f"line {line}"
        print(f"{where}: {error}", file=sys.stderr)


def _tell(record: Record, level: Level | None) -> None:
    steps = positions(record)
    game, _ = next(steps)
    print(f"A game of {record.players}, {record.rules.preset} rules. The deal:")
    _show_hands(game)
    if game.discards:
        print(f"  turned from the stock: {game.discards[-1]}")
    for number, (game, events) in enumerate(steps):
        told = "; ".join(map(_sentence, events)) or "the game is called"
        owed = f" ({game.duty.cards} owed)" if isinstance(game.duty, Debt) else ""
        print(f"{number:4}  {told}{owed}")
    if game.ending:
        print(f"The end ({game.ending.replace('_', ' ')}):")
        for score in scores(game):
            print(f"  {score.place}. seat {score.seat}: {score.points:+}{_LOSSES[score.loss]}")
    else:
        _show_hands(game)
        if game.exposed is not None:
            print(f"Seat {game.exposed} has not said Macao and can be caught")
        print(f"Seat {game.turn} is to move: {' '.join(map(str, legal_moves(game)))}")
        if level:
            print(f"Hint ({level}): {hint(level, game, history_of(record))}")


def _show_hands(game: Game) -> None:
    for seat, hand in enumerate(game.hands):
        print(f"  seat {seat}: {' '.join(hand) or 'no cards'}")


def _sentence(event: Event) -> str:
    cards = "+".join([*event.under, event.card or ""])
    laid = f"{cards}, naming {event.choice}" if event.choice else cards
    sentence = _SENTENCES[event.what]
    return sentence.format(seat=event.seat, card=laid, drawn=event.cards_drawn, by=event.by)
