"""`make bench`: the real bot process, driven through its webhook, with durable commits."""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from contextlib import ExitStack, asynccontextmanager
from statistics import median, quantiles

import psutil

from engine.game import deal
from engine.legal import legal_moves
from engine.rules import Rules, rulebook
from engine.transition import apply
from macao_tg.clock import Clock
from macao_tg.playground.server import running_stand_in
from tests.bench import floor
from tests.bench.history import add_history
from tests.bench.limits import limits
from tests.bench.load import Load
from tests.bench.sockets import open_sockets, play_on_sockets
from tests.bench.taps import taps
from tests.support.card_table import client_session
from tests.support.postgres import Cluster
from tests.support.process import BotProcess, deployment, until

TABLES = 20
SECONDS_A_MOVE = 5
RUN = (sys.executable, "-m", "macao_tg", "run")
LEAN = ("PYTHONOPTIMIZE=2", "MALLOC_ARENA_MAX=1")


def cpu(pid):
    times = psutil.Process(pid).cpu_times()
    return times.user + times.system


def megabytes(bot):
    return psutil.Process(bot.pid).memory_info().rss / 1e6


def milliseconds(seconds):
    return f"p50 {median(seconds) * 1000:.0f} ms, p99 {quantiles(seconds, n=100)[98] * 1000:.0f} ms"


@asynccontextmanager
async def running(cluster, command=RUN, **options):
    with tempfile.TemporaryDirectory() as folder:
        url = cluster.new_database() if cluster else f"sqlite:///{folder}/macao.db"
        async with (
            running_stand_in(Clock()) as telegram,
            deployment(telegram, url, folder, **options) as [bot],
        ):
            telegram.messaging.ephemeral_lifetime = 86_400
            bot.command = command
            await bot.start()
            yield Load(telegram), bot, url


def cpu_with_server(bot, cluster):
    """The size of the data shows in the database's work, so PostgreSQL's is counted too."""
    if cluster is None:
        return cpu(bot.pid)
    server = psutil.Process(cluster.pid)
    ended = server.cpu_times().children_user + server.cpu_times().children_system
    return cpu(bot.pid) + ended + sum(cpu(child.pid) for child in server.children())


async def cpu_per_move(load, bot, moves, cluster=None):
    before = cpu_with_server(bot, cluster)
    tally = await load.play(moves)
    return (cpu_with_server(bot, cluster) - before) / tally.moves, tally


async def floor_cpu_per_move(load, bot, calls_per_move, moves):
    """The same groups tap at the floor, and wait for its edits as they wait for the bot's."""
    telegram, made = load.telegram, 0
    edits = {chat: asyncio.Queue() for chat in load.groups}
    telegram.state.watchers.append(lambda message, _: edits[message.chat].put_nowait(None))

    async def tap(players):
        nonlocal made
        player = next((p for p in players if p.has_turn), None)
        while player and made < moves:
            made += 1
            await player.tap(player.panel, "move")
            for _ in range(max(1, edits[player.chat].qsize())):
                await edits[player.chat].get()

    with tempfile.TemporaryDirectory() as folder:
        settings = bot.settings | {"floor_calls": calls_per_move}
        server = BotProcess(settings, folder, (sys.executable, floor.__file__))
        await server.start()
        try:
            before = cpu(server.pid)
            await asyncio.gather(*map(tap, load.groups.values()))
            return (cpu(server.pid) - before) / made
        finally:
            await server.kill()
            telegram.state.watchers.pop()


async def cost(cluster):
    """CPU and calls for each move, in turns with the floor so that both meet the same machine."""
    async with running(cluster) as (load, bot, _):
        await load.seat(TABLES)
        shares = []
        for _ in range(7):
            await load.play(300)
            calls_before = load.telegram.calls.total()
            ours, tally = await cpu_per_move(load, bot, 2000)
            calls = (load.telegram.calls.total() - calls_before) / tally.moves
            await bot.terminate()
            bare = await floor_cpu_per_move(load, bot, calls, 2000)
            await bot.start()
            shares.append(bare / ours)
            print(
                f"{ours * 1000:.2f} ms of CPU and {calls:.2f} calls a move:"
                f" {1 / ours:.0f} moves per CPU second, the floor {1 / bare:.0f}"
            )
        spread = f"{min(shares):.0%} to {max(shares):.0%}"
        print(f"share of the floor: {median(shares):.0%} ({spread})")


async def latency(cluster):
    """Tables at a human pace, with the usual pacing and Telegram's flood limits enforced."""
    async with running(cluster, group_rate=20) as (load, bot, _):
        load.telegram.limits.enforced, load.seconds_between_taps = True, 0.6
        for tables in (200, 400):
            await load.seat(tables)
            began, before = time.monotonic(), cpu(bot.pid)
            tally = await load.play(tables * 12, SECONDS_A_MOVE)
            seconds = time.monotonic() - began
            print(
                f"{tables} tables, {tally.moves / (seconds - SECONDS_A_MOVE):.0f} moves a second:"
                f" answers {milliseconds(tally.answers)};"
                f" next buttons {milliseconds(tally.next_buttons)};"
                f" {(cpu(bot.pid) - before) / seconds:.0%} of a core, {megabytes(bot):.0f} MB"
            )


async def sockets(cluster):
    """Every player at the card table, which moves at a human pace."""
    async with running(cluster, group_rate=20) as (load, bot, _), client_session() as session:
        load.telegram.limits.enforced, load.seconds_between_taps = True, 0.6
        load.telegram.state.main_web_app_url = f"{bot.settings['public_url']}/table/"
        await load.seat(250)
        without = megabytes(bot)
        tables = [await open_sockets(session, players) for players in load.groups.values()]
        began, before, calls = time.monotonic(), cpu(bot.pid), load.telegram.calls.total()
        plays = (play_on_sockets(table, 12, SECONDS_A_MOVE) for table in tables)
        waits = [wait for table in await asyncio.gather(*plays) for wait in table]
        moves, seconds = len(waits) / 3, time.monotonic() - began
        print(
            f"{sum(map(len, tables))} sockets, {moves / seconds:.0f} moves a"
            f" second: from a move to the others' screens {milliseconds(waits)};"
            f" {(load.telegram.calls.total() - calls) / moves:.2f} calls a move;"
            f" {(cpu(bot.pid) - before) / seconds:.0%} of a core;"
            f" {megabytes(bot):.0f} MB, and {without:.0f} MB before they opened"
        )


async def megabytes_after_a_game(cluster, *variables):
    async with running(cluster, command=("env", *variables, *RUN)) as (load, bot, _):
        await load.seat(1)
        while not (await load.play(20)).games:
            pass
        return megabytes(bot)


async def memory(cluster):
    await megabytes_after_a_game(cluster, *LEAN)  # This one may have bytecode to compile.
    for name, variables in (("as `make run` and the image start it", LEAN), ("bare", ())):
        sizes = sorted([await megabytes_after_a_game(cluster, *variables) for _ in range(3)])
        print(f"after one game, {name}: {sizes[1]:.1f} MB ({sizes[0]:.1f} to {sizes[2]:.1f})")
    async with running(cluster) as (load, bot, _):
        await load.seat(TABLES)
        games = 0
        for moves in range(10_000, 50_001, 10_000):
            games += (await load.play(10_000)).games
            print(f"after {moves:,} moves: {megabytes(bot):.1f} MB")
        left = sum(len(players[0].public) - 2 for players in load.groups.values())
        print(f"{games} games left {left} messages, besides each group's greeting and newest")


async def cpu_per_scores(load, bot, requests, cluster):
    async def ask(player):
        player.phone.say(player.chat, "/scores@MacaoBot")
        reply, _ = await until(lambda: player.look_for("Rating"))
        load.telegram.state.delete(reply)

    before = cpu_with_server(bot, cluster)
    for _ in range(requests // len(load.groups)):
        await asyncio.gather(*(ask(players[0]) for players in load.groups.values()))
        await asyncio.sleep(0.2)  # A reply is dropped while its twin is still in the outbox.
    return (cpu_with_server(bot, cluster) - before) / requests


async def scale(cluster):
    """The two sizes take turns, so that both meet the same machine."""
    async with running(cluster) as small, running(cluster) as large:
        for (load, bot, url), size in ((small, 1000), (large, 10_000)):
            await load.seat(TABLES)
            await load.play(4000)
            await bot.terminate()
            add_history(url, [chat.id for chat in load.groups], size, size * 10)
        costs = {"a move": ([], []), "/scores": ([], [])}
        for load, bot, _ in (small, large):
            await bot.start()
            await load.play(300)
        for _ in range(3):
            for index, (load, bot, _) in enumerate((small, large)):
                costs["a move"][index].append((await cpu_per_move(load, bot, 1500, cluster))[0])
                costs["/scores"][index].append(await cpu_per_scores(load, bot, 600, cluster))
        for name, runs in costs.items():
            few, many = (median(run) * 1000 for run in runs)
            print(f"{name}: {few:.2f} ms small, {many:.2f} ms large, {many / few:.2f} times")
        bot = large[1]
        before = cpu(bot.pid)
        await asyncio.sleep(65)
        print(
            f"idle and large: {(cpu(bot.pid) - before) / 65:.2%} of a core, {megabytes(bot):.0f} MB"
        )


async def engine(_):
    chance, moves, began = random.Random(1), 0, time.process_time()

    def shuffle(cards):
        return chance.sample(cards, len(cards))

    while moves < 300_000:
        game = deal(4, Rules(), shuffle(rulebook(Rules()).deck))
        while not game.ending:
            game, _ = apply(game, chance.choice(legal_moves(game)), shuffle)
            moves += 1
    print(f"{moves / (time.process_time() - began):,.0f} random moves per CPU second")


def main():
    every = (engine, taps, cost, latency, sockets, limits, memory, scale)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}")
    parser.add_argument("--postgres", action="store_true")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    sys.stdout.reconfigure(line_buffering=True)
    with ExitStack() as stack:
        cluster = stack.enter_context(Cluster(durable=True)) if arguments.postgres else None
        for name in arguments.parts or parts:
            print(f"== {name}")
            asyncio.run(parts[name](cluster))


main()
