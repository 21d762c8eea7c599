"""What a release stored opens whole in every later one. Never change these fixtures.

`0.1.0.db` is a backup: one group, a finished game, and a game in which Ioana owes 5 cards.
`0.1.0.json` holds the buttons that were on her screen, and the finished game's record.
"""

import json
from pathlib import Path

from engine.record import parse_record, replay
from macao_tg.store.backup import restore
from tests.support.stored import sql

FIXTURES = Path(__file__).parents[1] / "fixtures"


async def test_a_database_from_0_1_0_opens_whole_and_its_game_plays_on(harness):
    sent = json.loads((FIXTURES / "0.1.0.json").read_text())
    ana, _, ioana = players = await harness.group(3)
    assert [player.user.id for player in players] == sent["people"]
    await harness.stop()
    for table in ("chats", "seen_updates"):
        sql(harness.url, f"DELETE FROM {table}")
    restore(FIXTURES / "0.1.0.db", harness.url)
    await harness.start()

    finished, running = harness.tables()
    assert finished.game == replay(parse_record(sent["record"]))
    assert (running.rules.stack_by_colour, running.turn_seconds) == (True, 600)
    await ana.command("scores")
    assert sent["scores"] in ana.last

    for player in players:
        await player.tap(ana.public[0], sent["my_cards"])
    assert "Ana played 2♥\nMihai stacked 3♦\n\nOn the table 3♦ · 5 cards owed" in ioana.panel_text
    await ioana.tap(ioana.panel, sent["stack"])
    assert harness.moves() == ["2H", "3D", "KH"]
    await harness.play_out(players)
    await ana.command("scores")
    assert ana.last.count("2 games") == 3
