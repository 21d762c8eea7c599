"""Buttons that open a table, fill it and deal."""

from macao_tg.handlers.context import Answer, Tap
from macao_tg.handlers.panel_taps import lead_to_cards
from macao_tg.handlers.private_chat import play_alone
from macao_tg.handlers.router import Router
from macao_tg.handlers.waiting import seat_or_place
from macao_tg.model.refusals import Refusal, RefusedError
from macao_tg.model.setup import Option
from macao_tg.model.table import Phase, Table
from macao_tg.screens import buttons, guide
from macao_tg.screens.button_data import TableButton
from macao_tg.screens.setup_text import STYLE_NAMES, match_length
from macao_tg.services import lobby, new_lobby, next_deal, quitting

router = Router()


@router.tap(buttons.NewGame)
def new_game(tap: Tap, _: buttons.NewGame) -> Answer:
    if tap.in_private:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    if tap.is_inaccessible and tap.origin.is_forum:
        # Its topic is unknown, but a reply lands there, and brings a button that will tell.
        tap.reply(guide.greeting(tap.chat_t, tap.bot_name))
        return Answer()
    chat, table = tap.load_chat(), _table_to_join(tap)
    if table:
        return _sit_down(tap, table)
    return seat_or_place(tap, new_lobby.open_lobby(tap.work, chat, tap.origin.thread, tap.person))


@router.tap(buttons.Rematch)
def rematch(tap: Tap, button: buttons.Rematch) -> Answer:
    last = tap.load_table(button)
    if last.is_open or last.venue.chat_id != tap.origin.chat_id:
        raise RefusedError(Refusal.UNKNOWN_BUTTON)
    if last.is_solo:
        return play_alone(tap, [seat.level for seat in last.seats if seat.level])
    chat, table = tap.load_chat(), _table_to_join(tap)
    if table:
        return _sit_down(tap, table)
    return seat_or_place(
        tap, new_lobby.open_rematch(tap.work, chat, tap.origin.thread, last, tap.person)
    )


@router.tap(buttons.Join)
def join(tap: Tap, button: buttons.Join) -> Answer:
    return _sit_down(tap, tap.load_table(button))


@router.tap(buttons.SetQuick)
def set_quick(tap: Tap, button: buttons.SetQuick) -> Answer:
    _choose(tap, button, {Option.QUICK: str(int(button.is_on))})
    if button.is_on:
        return Answer(tap.t("A quick game ends when the first player is out."))
    return Answer(tap.t("Full game"))


@router.tap(buttons.SetJokers)
def set_jokers(tap: Tap, button: buttons.SetJokers) -> Answer:
    _choose(tap, button, {Option.JOKERS: str(int(button.is_on))})
    return Answer(tap.t("Jokers on") if button.is_on else tap.t("Jokers off"))


@router.tap(buttons.SetStyle)
def set_style(tap: Tap, button: buttons.SetStyle) -> Answer:
    _choose(tap, button, button.style.choices)
    return Answer(tap.t(STYLE_NAMES[button.style]))


@router.tap(buttons.SetDeals)
def set_deals(tap: Tap, button: buttons.SetDeals) -> Answer:
    lobby.set_deals(tap.work, tap.load_table(button), tap.person.id, button.deals)
    return Answer(match_length(tap.t, button.deals) if button.deals > 1 else tap.t("One game"))


@router.tap(buttons.AddComputer)
def add_computer(tap: Tap, button: buttons.AddComputer) -> Answer:
    lobby.add_computer(tap.work, tap.load_table(button), tap.person.id, button.level)
    return Answer(tap.t("A computer player has joined."))


@router.tap(buttons.Cancel)
def cancel(tap: Tap, button: buttons.Cancel) -> Answer:
    lobby.cancel(tap.work, tap.load_table(button), tap.actor)
    return Answer(tap.t("🃏 This lobby was closed."))


@router.tap(buttons.Start)
def start(tap: Tap, button: buttons.Start) -> Answer:
    table = tap.load_table(button)
    # Two players may tap it at once, and both want their cards.
    is_dealing = not (table.mover and table.seat_of(tap.person.id))
    if is_dealing:
        lobby.start(tap.work, table, tap.person.id)
    seat = tap.seat_at(table)
    answer = lead_to_cards(tap, table, seat)
    keeps_panel = is_dealing and tap.should_save_calls and seat.slots.panel.address
    return answer._replace(panel_for=None) if keeps_panel else answer


@router.tap(buttons.NextDeal)
def ready(tap: Tap, button: buttons.NextDeal) -> Answer:
    """The last deal's panel is by now above its result, so this also brings a fresh one."""
    table, seat = tap.load_seat(button)
    if not table.mover:
        next_deal.set_ready(tap.work, table, seat)
    if not table.is_open:
        return Answer()
    answer = lead_to_cards(tap, table, seat)
    return (
        answer if table.mover else answer._replace(toast=tap.t("You are ready for the next deal."))
    )


def _sit_down(tap: Tap, table: Table) -> Answer:
    """Take a seat. After the deal, a player who already has one gets their cards."""
    seat = table.seat_of(tap.person.id)
    if not seat or seat.presence.departure or table.phase is not Phase.PLAYING:
        seat = lobby.join(tap.work, table, tap.person)
    return lead_to_cards(tap, table, seat)


def _table_to_join(tap: Tap) -> Table | None:
    table = tap.load_open_table()
    if table:
        quitting.stop_if_abandoned(tap.work, table, tap.person.id)
    return table if table and table.is_open else None


def _choose(tap: Tap, button: TableButton, choices: dict[Option, str]) -> None:
    chat, table = tap.load_chat(), tap.load_table(button)
    lobby.choose(tap.work, chat, table, tap.person.id, choices)
