"""A player in real time, for a bot in another process."""

from macao_tg.playground import chat_events
from tests.support.player import NAMES, Player
from tests.support.process import until


class LivePlayer(Player):
    async def tap(self, message, data, *, follow_link=True, inaccessible=False):
        delivery, query = self.phone.tap(message, data, inaccessible=inaccessible)
        await delivery.done.wait()
        if follow_link and query.link:
            await self.phone.follow(query.link).done.wait()
        return delivery, query

    async def press(self, label):
        return await self.tap(*await until(lambda: self.look_for(label)))


def live_group(telegram, size):
    users = [telegram.state.add_user(name) for name in NAMES[:size]]
    chat = telegram.state.add_group("Friday cards", users)
    chat_events.set_bot_status(telegram, chat, "member", by=users[0])
    return [LivePlayer(telegram, user, chat) for user in users]


async def live_game(telegram, size):
    """A group whose host is about to make the first move."""
    host, *guests = players = live_group(telegram, size)
    await host.press("New game")
    for guest in guests:
        await guest.press("Join")
    await host.press("Start")
    await until(lambda: host.has_turn)
    return players
