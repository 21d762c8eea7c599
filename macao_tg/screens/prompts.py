"""Short messages that ask for one tap."""

from collections.abc import Mapping, Sequence
from html import unescape

from engine.scoring import WORST_FINE
from macao_tg.model.messages import Button, Screen
from macao_tg.model.people import Person
from macao_tg.model.scene import Scene
from macao_tg.model.seat import Seat
from macao_tg.model.table import Table
from macao_tg.screens import buttons
from macao_tg.screens.formatting import my_cards_name, paragraphs, signed
from macao_tg.screens.keyboards import in_rows, keyboard
from macao_tg.screens.language import Translator, translator
from macao_tg.screens.names import names_among, names_of, title_html
from macao_tg.screens.panel import SEATED, STOP_WARNING, leave_warning
from macao_tg.screens.panel_keys import leave_button
from macao_tg.screens.series import CONFIRM_DROP_OUT, DROP_OUT_WARNING


def my_cards(t: Translator, table_id: int) -> Screen:
    return Screen(
        t("Tap below. Only you will see your cards."),
        keyboard([buttons.MyCards(table_id).button(t("🃏 My cards"), "primary")]),
    )


def placeholder(table: Table, person_id: int) -> Screen:
    """What a new ephemeral panel says first. In a lobby that is often all it has to say."""
    t = translator(table.language_of(table.seat_of(person_id)))
    if not table.dealt:
        return Screen(t(SEATED))
    button = my_cards_name(translator(table.language))
    return Screen(t("🃏 One moment… If no cards come, tap {button}.", button=button))


def cards_in_private(t: Translator, link: str) -> Screen:
    return Screen(
        t("Your cards are in our private chat."),
        keyboard([Button(t("In private chat"), url=link)]),
    )


def confirm_leaving(t: Translator, scene: Scene, person: Person, *, in_private: bool) -> Screen:
    about = f"📍 {title_html(scene.title)}" if in_private else names_among(t, [person])[person.id]
    return Screen(
        leave_warning(t) if scene.is_solo else f"{about}\n{leave_warning(t)}",
        keyboard([_dismiss(t, person.id), leave_button(t, scene.table_id, person.id)]),
    )


def confirm_dropping_out(t: Translator, table_id: int, person: Person) -> Screen:
    yes = buttons.DropOut(table_id, person.id).button(t(CONFIRM_DROP_OUT), "danger")
    return Screen(
        f"{names_among(t, [person])[person.id]}\n{t(DROP_OUT_WARNING)}",
        keyboard([_dismiss(t, person.id), yes]),
    )


def confirm_stopping(t: Translator, table_id: int, asker_id: int) -> Screen:
    yes = buttons.Stop(table_id, asker_id).button(t("Yes, stop"), "danger")
    return Screen(t(STOP_WARNING), keyboard([_dismiss(t, asker_id), yes]))


def confirm_forgetting(t: Translator, person: Person) -> Screen:
    text = t(
        "{name}, erase your name and id from every group's games and standings? You lose your"
        " points and rating, and you leave any game that you are in. This cannot be undone.",
        name=names_among(t, [person])[person.id],
    )
    forget = buttons.Forget(person.id).button(t("Yes, forget me"), "danger")
    return Screen(text, keyboard([_dismiss(t, person.id), forget]))


def whom_to_remove(t: Translator, scene: Scene, seats: Sequence[Seat], asker_id: int) -> Screen:
    names, fine = names_of(scene), signed(-WORST_FINE)
    if scene.view is None:
        text, cost = t("Remove whom? They cannot join this game again."), ""
    else:
        text = t.plural(
            "Remove whom? It counts as leaving the game, which costs {n} point.",
            "Remove whom? It counts as leaving the game, which costs {n} points.",
            WORST_FINE,
        )
        cost = f" ({fine})"
    kind = buttons.Unseat if scene.view is None else buttons.Expel
    choices = [
        kind(scene.table_id, seat.person.id).button(f"✖ {unescape(names[seat.person.id])}{cost}")
        for seat in seats
    ]
    return Screen(text, keyboard(*in_rows(choices, 2), [_dismiss(t, asker_id)]))


def _dismiss(t: Translator, owner_id: int) -> Button:
    return buttons.Dismiss(owner_id).button(t("Never mind"))


def kept_out(
    t: Translator, barred: Mapping[str, Person], recent: Sequence[Person], asker_id: int
) -> Screen:
    """`barred` is by hash."""
    names = names_among(t, [*barred.values(), *recent])
    text = paragraphs(
        t("🚷 <b>Kept out of this group's games</b>"),
        ", ".join(names[person.id] for person in barred.values()) or t("Nobody."),
        t(
            "Admins: tap ✖ to keep someone out, or ↩ to let them back. For someone who is not"
            " listed, send this command as a reply to a message of theirs."
        ),
    )
    back = [buttons.LetBack(h).button(f"↩ {unescape(names[p.id])}") for h, p in barred.items()]
    out = [buttons.KeepOut(p.id).button(f"✖ {unescape(names[p.id])}") for p in recent]
    done = buttons.Dismiss(asker_id).button(t("Done"))
    return Screen(text, keyboard(*in_rows(back, 2), *in_rows(out, 2), [done]))
