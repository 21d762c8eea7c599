import pytest

from engine.moves import parse_move
from macao_tg.services import groups, lobby, next_deal, play, quitting
from macao_tg.services.deadlines import make_computer_move
from macao_tg.services.stepping_away import come_back, step_away
from tests.support.stored import sql
from tests.support.use_cases import GROUP, LOSING, WINNING

RATINGS = "SELECT person_id, mu FROM standings WHERE period = 'all' AND mu IS NOT NULL"


async def computer_turn(cases):
    return await cases.deadline(120) or await cases.deadline(2)


async def computer_plays(cases, move, turn=None):
    turn = turn or await computer_turn(cases)
    await cases.run(lambda work: make_computer_move(work, cases.table_id, turn, parse_move(move)))


async def points(cases):
    return [score.points for score in (await cases.table()).dealt.scores]


async def test_a_seat_that_the_computer_wins_for_earns_nothing_even_when_recounted(cases):
    await cases.deal(2, WINNING, LOSING)
    await cases.leave(2)
    await cases.deal(3, WINNING, LOSING, chat_id=-200)
    await cases.leave(3)
    await cases.play("4S", "4H", "4D", "4C")
    await cases.on_seat(1, step_away)
    await computer_plays(cases, "5C")
    assert await points(cases) == [0, -50, -50]
    assert "The computer finished for Ana" in await cases.text()
    await cases.run(lambda work: groups.migrate(work, GROUP, -200))
    assert 1 not in dict(sql(cases.url, RATINGS))
    assert dict(sql(cases.url, RATINGS))[2] < 25


async def test_a_seat_that_the_computer_loses_for_is_fined_and_gives_no_rating(cases):
    await cases.deal(2, "5S 6S 7S 8S 9S", LOSING)
    await cases.on_seat(2, step_away)
    for card in ("5S", "6S", "7S", "8S"):
        await cases.play(card)
        await computer_plays(cases, "draw")
    await cases.play("9S")
    assert (await points(cases), sql(cases.url, RATINGS)) == ([10, -50], [])


async def test_stepping_away_just_before_losing_saves_no_rating(cases):
    await cases.deal(2, WINNING, LOSING)
    await cases.on_seat(2, step_away)
    await cases.opener_wins()
    assert len(sql(cases.url, RATINGS)) == 2


async def test_whoever_comes_back_plays_for_points_on_the_clock_that_was_running(cases):
    await cases.deal(2, WINNING, LOSING)
    await cases.on_seat(1, step_away)
    await computer_plays(cases, "4S")
    turn, clock = await computer_turn(cases), (await cases.table()).state.clock
    await cases.on_seat(1, lambda _, table, seat: come_back(table, seat))
    await computer_plays(cases, "4D", turn)
    assert (await cases.table()).state.clock == clock
    await cases.play("4H", "4D", "4C", "5C")
    assert await points(cases) == [10, -50]


@pytest.mark.parametrize(
    ("last_act", "why"),
    [
        (step_away, "Nobody was playing any more."),
        (lambda w, table, _: quitting.vote(w, table, 2, to_stop=True), "Mihai stopped the game."),
    ],
)
async def test_nobody_waits_for_a_seat_that_is_away(cases, last_act, why):
    await cases.deal(2)
    await cases.on_seat(1, step_away)
    await cases.on_seat(2, last_act)
    assert f"Game cancelled\n{why}" in await cases.text()


@pytest.mark.parametrize(("usual", "seconds"), [(30, 15), (90, 15), (600, 600)])
async def test_only_the_fast_clocks_shorten_a_turn_after_a_timeout(cases, usual, seconds):
    await cases.deal(2, "5S 6S 7S 8S 9S")
    await cases.on_table(lambda _, table: setattr(table, "turn_seconds", usual))
    await cases.play("5S")
    while (await cases.table()).mover.person.id == 2:
        await cases.deadline(600)
    assert (await cases.table()).seconds_for_this_turn == usual
    await cases.play("6S")
    assert (await cases.table()).seconds_for_this_turn == seconds


@pytest.mark.parametrize("is_back", [False, True])
async def test_the_computer_catches_for_a_seat_only_while_it_is_away(cases, monkeypatch, is_back):
    monkeypatch.setattr(play, "notices_a_missed_call", lambda *_: True)
    await cases.lobby(2)
    await cases.on_table(lambda _, t: setattr(t, "rules", t.rules._replace(call_macao=True)))
    await cases.start(WINNING, LOSING)
    await cases.on_seat(2, step_away)
    await cases.play("4S", "4H", "4D", "4C")
    if is_back:
        await cases.on_seat(2, lambda _, table, seat: come_back(table, seat))
    await cases.deadline(120)
    await cases.deadline(3)
    assert len((await cases.table()).game.hands[0]) == (1 if is_back else 6)


@pytest.mark.parametrize(
    ("is_away_again", "ending"),
    [
        (False, "Ana wins the match!\nAna −40 · Mihai −90\n\n"),
        (True, "Mihai wins the match!\nMihai −90 · 💤 Ana −50\n💤 Anyone for whom the computer"),
    ],
)
async def test_a_match_is_not_won_by_being_away_for_most_of_it(cases, is_away_again, ending):
    async def ana_wins(*, is_away):
        await cases.play("4S", "4H", "4D", "4C")
        if is_away:
            await cases.on_seat(1, step_away)
        await (computer_plays(cases, "5C") if is_away else cases.play("5C"))

    async def deal_next():
        await cases.follow()
        cases.store.config.chance.stack(WINNING, LOSING)
        for person_id in (1, 2):
            await cases.on_seat(person_id, next_deal.set_ready)

    await cases.lobby(2)
    await cases.on_table(lambda work, table: lobby.set_deals(work, table, 1, 3))
    cases.clock.jump(3)
    await cases.start(WINNING, LOSING)
    await ana_wins(is_away=True)
    assert "Mihai −50 · 💤 Ana 0\n💤 Anyone for whom" in await cases.text()
    await deal_next()
    await cases.opener_wins()
    await deal_next()
    await ana_wins(is_away=is_away_again)
    assert ending in await cases.text()
