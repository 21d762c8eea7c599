"""The real bot, joined to the stand-in by its real webhook, and people to play on it."""

import random
from contextlib import AsyncExitStack

from macao_tg.app import running_bot
from macao_tg.playground import group_life
from macao_tg.playground.phone import Phone
from macao_tg.serving import free_port
from macao_tg.settings import exact_settings
from tests.support.chance import StackedChance
from tests.support.reading import hand_shown, labels, plain, sensible_button, turn_buttons
from tests.support.secrecy import Witness
from tests.support.stored import stored_tables

NAMES = ("Ana", "Mihai", "Ioana", "Radu", "Elena", "Vlad", "Sorin")


class Club:
    def __init__(self, stand_in, clock, database_url, options):
        self.telegram = stand_in
        self.world = stand_in.world
        self.clock = clock
        self.chance = StackedChance(1)
        self.choices = random.Random(2)
        self.witness = Witness(stand_in.world)
        self.options = stand_in.bot_settings(free_port(), database_url) | options
        self.url = exact_settings(**self.options).database_url
        self.expected_crashes = 0
        self.has_erased_games = False
        """The witness then has no record to check the screens against."""
        self._bot = AsyncExitStack()

    async def start(self, **options):
        self.options |= options
        self.settings = exact_settings(**self.options)
        bot = running_bot(self.settings, self.clock, chance=self.chance)
        self.app = await self._bot.enter_async_context(bot)
        await self.clock.settle()

    async def stop(self):
        await self._bot.aclose()

    async def restart(self, down_for=0, **options):
        await self.stop()
        await self.clock.advance(down_for)
        await self.start(**options)

    async def group(self, size=2, *, kind="supergroup", names=NAMES, language="en", users=None):
        """A group that has just added the bot. Its last member is its admin."""
        users = users or [self.world.add_user(n, language_code=language) for n in names[:size]]
        chat = self.world.add_group("Friday cards", users, kind)
        chat.admins = users[-1:]
        await self.happen(group_life.set_bot_status, chat, "member", by=users[0])
        return [Player(self, user, chat) for user in users]

    async def lobby(self, host, *guests):
        await host.say("/new@MacaoBot")
        for player in (host, *guests):
            await player.press("Join")

    async def deal(self, players, *hands, stock=""):
        await self.lobby(*players)
        self.chance.stack(*hands, stock=stock)
        await players[0].press("Start")

    async def play_out(self, players):
        """Play until nobody has a turn. Return the number of taps."""
        taps = 0
        while mover := next((player for player in players if player.has_turn), None):
            await mover.tap(mover.panel, sensible_button(mover.panel, self.choices)["callback_data"])
            taps += 1
        return taps

    async def happen(self, event, *arguments, **named):
        outcome = event(self.telegram, *arguments, **named)
        await self.clock.settle()
        return outcome

    def tables(self):
        return [table for table, _ in stored_tables(self.url)]

    def moves(self):
        """Those of the latest game."""
        return [record for _, record in stored_tables(self.url) if record][-1].moves


class Player:
    """Someone in one group or topic, who acts only on what their screen shows."""

    def __init__(self, club, user, chat, thread_id=0):
        self.club, self.user, self.chat, self.thread_id = club, user, chat, thread_id
        self.phone = Phone(club.telegram, user)

    def at(self, chat=None, thread_id=0):
        return Player(self.club, self.user, chat or self.chat, thread_id)

    @property
    def in_private(self):
        return self.at(self.phone.private_chat)

    @property
    def screen(self):
        shown = self.phone.screen(self.chat)
        return [m for m in shown if m.sender.is_bot and m.thread_id == self.thread_id]

    @property
    def public(self):
        return [m for m in self.screen if m.sender is self.club.world.bot and not m.receiver]

    @property
    def last(self):
        """The text of the bot's latest public message."""
        return plain(self.public[-1].text)

    @property
    def panel(self):
        whispers = [message for message in self.screen if message.receiver]
        return (whispers or self.in_private.screen or [None])[-1]

    @property
    def panel_text(self):
        return plain(self.panel.text)

    @property
    def hand(self):
        return hand_shown(self.panel.text)

    @property
    def has_turn(self):
        return bool(self.panel and turn_buttons(self.panel))

    async def say(self, text, **how):
        self.phone.say(self.chat, text, self.thread_id, **how)
        await self.club.clock.settle()

    async def command(self, name, **how):
        await self.say(f"/{name}" if self.chat.is_private else f"/{name}@MacaoBot", **how)

    def find(self, label):
        """The newest message that has this button, and the button's data."""
        for message in [*self.in_private.screen, *self.screen][::-1]:
            for text, button in zip(labels(message), message.buttons, strict=True):
                if label in (text, text.partition(" ")[2]) or text.startswith(f"{label} "):
                    return message, button["callback_data"]
        raise AssertionError(f"{self.user.first_name} sees no button {label!r}")

    async def press(self, *buttons, follow_link=True):
        """Return the last toast."""
        for label in buttons:
            toast = await self.tap(*self.find(label), follow_link=follow_link)
        return toast

    async def tap(self, message, data, *, follow_link=True):
        _, query = self.phone.tap(message, data)
        await self.club.clock.settle()
        assert query.answer is not None, "the tap was not answered"
        if follow_link and "url" in query.answer:
            self.phone.follow(query.answer["url"])
            await self.club.clock.settle()
        return plain(query.answer.get("text", ""))
