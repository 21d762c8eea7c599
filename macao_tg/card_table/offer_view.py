"""The page's buttons, each of which sends a `Request`."""

from math import inf

from macao_tg.card_table.frames import Json
from macao_tg.model.actions import Action, AddComputer, Do
from macao_tg.model.refusals import Refusal
from macao_tg.model.scene import Scene
from macao_tg.screens.actions import AWAY_NOTE, PRIMARY, label, last_away_warning, question
from macao_tg.screens.formatting import plain
from macao_tg.screens.language import Translator


def offers(t: Translator, scene: Scene, now: float, *actions: Action) -> list[Json]:
    """For those of them that are on offer. One that waits is dimmed, or hidden from a guest."""
    shown = []
    for action in (action for action in actions if action in scene.actions):
        asks_first, waits = scene.actions[action]
        reasons = [wait.reason for wait in waits if now < wait.until]
        if Refusal.HOST_ONLY not in reasons:
            asked = _question(t, scene, action) if asks_first or action is Do.STEP_AWAY else None
            shown.append(_button(t, scene, action) | {"isOff": bool(reasons), "question": asked})
    return shown


def next_change(scene: Scene, now: float) -> float:
    """When what is on offer will differ, though the table has not changed."""
    ends = (wait.until for offer in scene.actions.values() for wait in offer.waits)
    return min((until for until in ends if now < until), default=inf)


def _button(t: Translator, scene: Scene, action: Action) -> Json:
    if isinstance(action, AddComputer):
        asks = {"type": "options", "setting": "computer", "value": action.level}
        return asks | {"label": t("+🤖 Computer")}
    look = "primary" if action in PRIMARY else ""
    return {"type": action, "label": label(t, scene, action), "look": look}


def _question(t: Translator, scene: Scene, action: Action) -> Json:
    if action is Do.STEP_AWAY:
        text = last_away_warning(t, scene) or t(AWAY_NOTE)
        return {"text": plain(text), "yes": label(t, scene, action), "look": "primary"}
    text, yes = question(t, scene, action)
    return {"text": plain(text), "yes": yes}
