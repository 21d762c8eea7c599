"""The public message before the deal."""

from engine.presets import Preset
from engine.rules import MAX_SEATS, MIN_SEATS
from macao_tg.model.messages import Keyboard, Screen
from macao_tg.model.scene import Scene
from macao_tg.model.table import StopReason
from macao_tg.screens import buttons
from macao_tg.screens.formatting import paragraphs, setup_line
from macao_tg.screens.guide import new_game_button
from macao_tg.screens.keyboards import keyboard, switch
from macao_tg.screens.language import Translator
from macao_tg.screens.names import LEVEL_NAMES, names_of, with_level, with_mentions

# A full game's median length over a quick one's, by seats: see `macao-tg arena --lengths`.
TIMES_LONGER = {
    Preset.STANDARD: {3: 3, 4: 4, 5: 7, 6: 9},
    Preset.BLACK_KINGS: {3: 2, 4: 4, 5: 6, 6: 7},
    Preset.SEPTAR: {3: 2, 4: 3, 5: 4, 6: 5},
}


def lobby(t: Translator, scene: Scene) -> Screen:
    names, rules = with_mentions(scene), scene.rules
    seated = [with_level(t, seat, names[seat.person.id]) for seat in scene.seats]
    if seated:
        seated[0] = t("{name} (host)", name=seated[0])
    seated_ids = {seat.person.id for seat in scene.seats}
    awaited = [names[guest.id] for guest in scene.invited if guest.id not in seated_ids]
    text = paragraphs(
        [
            t("🃏 <b>Macao</b> · {taken} of {seats} seats", taken=len(seated), seats=MAX_SEATS),
            ", ".join(seated),
            t("Invited: {names}", names=", ".join(awaited)) if awaited else "",
        ],
        [setup_line(t, scene), f"<i>{_length(t, len(seated), TIMES_LONGER[rules.preset])}</i>"],
        t("Practice: a game with a computer does not count in the standings.")
        if scene.is_practice
        else "",
        [_next_step(t, len(seated)), _unreachable(t, scene)],
    )
    return Screen(text, _keyboard(t, scene))


def closed_lobby(t: Translator, scene: Scene) -> Screen:
    if scene.stop_reason is StopReason.IDLE:
        text = t("🃏 This lobby closed after 30 quiet minutes.")
    else:
        text = t("🃏 This lobby was closed.")
    return Screen(text, keyboard([new_game_button(t)]))


def _length(t: Translator, seats: int, times: dict[int, int]) -> str:
    quick = t("A quick game ends when the first player is out.")
    if seats in times:
        full = t(
            "With {seats} players a full one takes about {times} times as long.",
            seats=seats,
            times=times[seats],
        )
    else:
        full = t(
            "With 3 to 6 players a full one takes {least} to {most} times as long.",
            least=min(times.values()),
            most=max(times.values()),
        )
    return f"{quick} {full}"


def _next_step(t: Translator, seats: int) -> str:
    if not seats:
        return t("Whoever taps <b>Join</b> first is the host.")
    if seats < MIN_SEATS:
        return t("Tap <b>Join</b> to play.")
    return t("Tap <b>Join</b> to play. The host taps <b>Start</b> to deal.")


def _unreachable(t: Translator, scene: Scene) -> str:
    names = names_of(scene)
    waiting = [names[seat.person.id] for seat in scene.seats if seat.panel.unreachable]
    hint = t("{names}: tap <b>In private chat</b> to get your cards.", names=", ".join(waiting))
    return hint if waiting else ""


def _keyboard(t: Translator, scene: Scene) -> Keyboard:
    table, rules = scene.table_id, scene.rules
    computers = [
        buttons.AddComputer(table, level).button(f"+🤖 {t(name)}")
        for level, name in LEVEL_NAMES.items()
    ]
    remove = buttons.WhomToRemove(table).button(t("Remove…"))
    return keyboard(
        [
            buttons.Join(table).button(t("Join"), "primary"),
            buttons.LeaveLobby(table).button(t("Leave")),
        ],
        [
            buttons.SetQuick(table, not rules.quick).button(switch(t("Quick game"), rules.quick)),
            buttons.SetJokers(table, not rules.jokers).button(switch(t("Jokers"), rules.jokers)),
        ],
        computers if len(scene.seats) < MAX_SEATS else [],
        [
            buttons.ShowOptions(table).button(t("⚙️ Options")),
            *([remove] if len(scene.seats) > 1 else []),
            buttons.Cancel(table).button(t("Cancel")),
        ],
        [
            buttons.Start(table).button(t("Start"), "success"),
            buttons.ToPrivate(table).button(t("In private chat")),
        ],
    )
