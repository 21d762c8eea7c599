"""Tables whose players are all at the card table."""

import asyncio
import random
import time

from tests.support.card_table import TableSocket

CHANCE = random.Random(1)


async def open_sockets(session, players):
    sockets = [await TableSocket.sign_in(session, player.launch_app()) for player in players]
    for socket in sockets:
        socket.pinging = asyncio.create_task(socket.keep_pinging())
    return sockets


async def play_on_sockets(sockets, moves, seconds_a_move):
    """Return, for each move and each other player, the time until that player's view came."""
    waits, due = [], time.perf_counter() + CHANCE.random() * seconds_a_move
    for _ in range(moves):
        await asyncio.sleep(due - time.perf_counter())
        due += seconds_a_move
        mover = next((socket for socket in sockets if socket.turn and socket.turn["moves"]), None)
        if mover is None:
            break
        count, sent_at = mover.view["game"]["moveCount"], time.perf_counter()
        assert "refusal" not in await mover.move(CHANCE.choice(mover.turn["moves"]))
        for other in set(sockets) - {mover}:
            await other.until(lambda: other.view["game"]["moveCount"] > count)  # noqa: B023
            waits.append(other.view_came_at - sent_at)
            other.frames.clear()
    return waits
