"""A lobby, or a match's break between deals, as the page shows it."""

from engine.rules import MAX_SEATS, MIN_SEATS
from macao_tg.card_table.frames import Json
from macao_tg.card_table.offer_view import offers
from macao_tg.model.actions import Do, SetDeals
from macao_tg.model.scene import Scene
from macao_tg.model.series import MATCH_LENGTHS
from macao_tg.model.table import Phase
from macao_tg.screens import series
from macao_tg.screens.formatting import plain, plain_lines
from macao_tg.screens.language import Translator
from macao_tg.screens.move_text import votes
from macao_tg.screens.names import names_of
from macao_tg.screens.queueing import invitation_lines, queue_line


def lobby_view(t: Translator, scene: Scene, now: float) -> Json:
    if scene.phase is Phase.BETWEEN_DEALS:
        return _break(t, scene, now)
    names, taken = names_of(scene), len(scene.seats)
    heading = t("🃏 <b>Macao</b> · {taken} of {seats} seats", taken=taken, seats=MAX_SEATS)
    opener = series.opener_line(t, scene, names) if taken >= MIN_SEATS else ""
    host = scene.host and t("{name} (host)", name=names[scene.host.person.id])
    lines = [host or "", *invitation_lines(t, scene, names), queue_line(t, scene, names), opener]
    return {
        "heading": plain(heading),
        "lines": plain_lines(lines),
        "offers": offers(t, scene, now, *map(SetDeals, (1, *MATCH_LENGTHS))),
        "buttons": offers(t, scene, now, Do.LEAVE_UNFINED, Do.START),
    }


def _break(t: Translator, scene: Scene, now: float) -> Json:
    names = names_of(scene)
    lines = [series.opener_line(t, scene, names), series.not_ready_line(t, scene, names)]
    return {
        "heading": plain(series.deal_line(t, scene)),
        "lines": plain_lines([*lines, votes(t, scene, names), queue_line(t, scene, names)]),
        "totals": plain_lines(series.match_lines(t, scene, names)),
        "secondsLeft": max(0, scene.time_up_at - now),
        "offers": [],
        "buttons": offers(t, scene, now, Do.LEAVE_UNFINED, Do.READY),
    }
