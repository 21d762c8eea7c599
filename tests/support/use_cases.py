"""Use cases called directly, each in its own transaction on a real database."""

import re

from engine.moves import parse_move
from macao_tg.model.messages import Thread
from macao_tg.model.people import Actor, Person
from macao_tg.model.scene import scene
from macao_tg.screens.table import public_screen
from macao_tg.services import groups, lobby, new_lobby, play, quitting
from macao_tg.services.deadlines import run_deadline
from tests.support.player import NAMES
from tests.support.reading import plain

GROUP = -100
WINNING, LOSING = "4S 4H 4D 4C 5C", "5H 6H 7H 8H 9H"
PEOPLE = [Person(number, name) for number, name in enumerate(NAMES, start=1)]
ADMIN = Actor(Person(99, "Zoe"), lambda: True)


def member(person_id):
    return Actor(PEOPLE[person_id - 1], lambda: False)


class UseCases:
    """People have the ids 1, 2, 3 and so on, in the order of their seats."""

    def __init__(self, store, clock):
        self.store, self.clock, self.url, self.run = store, clock, store.url, store.run
        self.table_id = None

    async def on_table(self, job):
        return await self.run(lambda work: job(work, work.games.get(self.table_id)))

    async def table(self):
        return await self.on_table(lambda _, table: table)

    async def on_seat(self, person_id, use_case):
        return await self.on_table(lambda w, table: use_case(w, table, table.seat_of(person_id)))

    async def follow(self):
        """Go on to the table that this one leads to."""
        self.table_id = (await self.table()).next_id
        return await self.table()

    async def rematch(self, opener_id, *joiner_ids):
        def gather(work, last):
            chat = work.chats.get(last.venue.chat_id)
            table = new_lobby.open_rematch(work, chat, Thread(), last, PEOPLE[opener_id - 1])
            for person_id in joiner_ids:
                lobby.join(work, table, PEOPLE[person_id - 1])

        await self.on_table(gather)
        return await self.follow()

    async def text(self):
        """The public message, as it is read."""
        html = public_screen(scene(await self.table())).text
        return plain(re.sub("<[^>]*>", "", html))

    async def lobby(self, size, chat_id=GROUP):
        def gather(work):
            table = new_lobby.open_lobby(
                work, groups.chat_for(work, chat_id, "T", "en"), Thread(), None
            )
            for person in PEOPLE[:size]:
                lobby.join(work, table, person)
            return table.id

        self.table_id = await self.run(gather)

    async def start(self, *hands, stock=""):
        self.store.config.chance.stack(*hands, stock=stock)
        await self.on_table(lambda work, table: lobby.start(work, table, table.host.person.id))

    async def deal(self, size, *hands, stock="", chat_id=GROUP):
        await self.lobby(size, chat_id)
        await self.start(*hands, stock=stock)

    async def play(self, *moves):
        for move in map(parse_move, moves):
            await self.on_table(
                lambda w, t, move=move: play.play(w, t, t.mover, t.game.turns_taken, move)
            )

    async def opener_wins(self):
        """In a duel dealt `WINNING` and `LOSING`: +10 and −50."""
        await self.play(*WINNING.split())

    async def leave(self, person_id):
        await self.on_table(lambda w, table: quitting.leave(w, table, table.seat_of(person_id)))

    async def deadline(self, after=0, *, taps_get_through=True):
        self.clock.jump(after)
        return await self.run(
            lambda work: run_deadline(work, self.table_id, taps_get_through=taps_get_through)
        )

    async def time_out(self):
        """The wait for the screen, the reminder, and the turn itself."""
        for seconds in (120, 30, 60):
            await self.deadline(seconds)

    async def moves(self):
        return await self.on_table(lambda work, table: work.games.record(table).moves)
