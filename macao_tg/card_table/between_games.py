"""A lobby, or a match's break between deals, as the page shows it."""

from engine.rules import MAX_SEATS, MIN_SEATS
from macao_tg.card_table.frames import Json, offer
from macao_tg.model.scene import Scene
from macao_tg.model.seat import Seat
from macao_tg.model.series import MATCH_LENGTHS
from macao_tg.model.table import Phase
from macao_tg.screens import series
from macao_tg.screens.formatting import plain, plain_lines
from macao_tg.screens.language import Translator
from macao_tg.screens.move_text import votes
from macao_tg.screens.names import names_of
from macao_tg.screens.queueing import invitation_lines, queue_line


def lobby_view(t: Translator, scene: Scene, me: Seat, now: float) -> Json:
    if scene.phase is Phase.BETWEEN_DEALS:
        return _break(t, scene, me, now)
    names, taken = names_of(scene), len(scene.seats)
    heading = t("🃏 <b>Macao</b> · {taken} of {seats} seats", taken=taken, seats=MAX_SEATS)
    opener = series.opener_line(t, scene, names) if taken >= MIN_SEATS else ""
    host = scene.host and t("{name} (host)", name=names[scene.host.person.id])
    lines = [host or "", *invitation_lines(t, scene, names), queue_line(t, scene, names), opener]
    chosen = scene.series.deals if scene.series else 1
    lengths = {1: t("One game")} | {n: t.plural("{n} deal", "{n} deals", n) for n in MATCH_LENGTHS}
    return {
        "heading": plain(heading),
        "lines": plain_lines(lines),
        "offers": [
            offer("deals", label, deals=n, isOn=n == chosen) for n, label in lengths.items()
        ],
        "buttons": [
            offer("leaveLobby", t("🚪 Leave")),
            offer("start", t("Start"), look="primary", isOff=taken < MIN_SEATS),
        ],
    }


def _break(t: Translator, scene: Scene, me: Seat, now: float) -> Json:
    names = names_of(scene)
    lines = [series.opener_line(t, scene, names), series.not_ready_line(t, scene, names)]
    ready = series.next_deal_button(t, scene).label
    question = {"text": t(series.DROP_OUT_WARNING), "yes": t(series.CONFIRM_DROP_OUT)}
    return {
        "heading": plain(series.deal_line(t, scene)),
        "lines": plain_lines([*lines, votes(t, scene, names), queue_line(t, scene, names)]),
        "totals": plain_lines(series.match_lines(t, scene, names)),
        "secondsLeft": max(0, scene.time_up_at - now),
        "offers": [],
        "buttons": [
            offer("leaveLobby", series.drop_out_button(t, scene).label, question=question),
            offer("ready", ready, look="primary", isOff=me.presence.is_ready),
        ],
    }
