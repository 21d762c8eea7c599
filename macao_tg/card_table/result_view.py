"""A finished game, as the page shows it."""

from macao_tg.card_table.frames import Json
from macao_tg.card_table.snapshot import Snapshot
from macao_tg.model.scene import Scene
from macao_tg.model.standings import Page
from macao_tg.screens import result
from macao_tg.screens.formatting import plain, signed
from macao_tg.screens.language import Translator
from macao_tg.screens.lobby import closed_lobby
from macao_tg.screens.names import names_among


def result_view(t: Translator, scene: Scene, snapshot: Snapshot) -> Json:
    if scene.view is None:
        return {"heading": plain(closed_lobby(t, scene).text), "places": [], "notes": []}
    return {
        "heading": plain(result.heading(t, scene)),
        "why": plain(result.why_it_ended(t, scene)),
        "places": [
            {
                "seat": score.seat,
                "place": score.place,
                "medal": "" if score.loss else result.MEDALS.get(score.place, ""),
                "points": signed(score.points),
                "how": plain(result.how_placed(t, scene, score)),
            }
            for score in scene.scores
        ],
        "notes": [plain(note) for note in result.notes(t, scene) if note],
        "standings": snapshot.standings and _standings(t, scene, snapshot.standings),
    }


def _standings(t: Translator, scene: Scene, page: Page) -> list[Json]:
    names = names_among(t, [row.person for row in page.rows])
    return [
        {
            "rank": row.rank,
            "name": plain(names[row.person.id]),
            "points": signed(row.points),
            "isMe": bool(scene.me and scene.me.person.id == row.person.id),
        }
        for row in page.rows
    ]
