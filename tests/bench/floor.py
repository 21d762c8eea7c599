"""The floor: bare aiohttp and sqlite3, making a move's transaction and calls with no game in it."""

import asyncio
import json
import os
import sqlite3
import time

import aiohttp
from aiohttp import web

SCHEMA = """
PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
CREATE TABLE seen (id INTEGER PRIMARY KEY, at REAL);
CREATE TABLE games (id INTEGER PRIMARY KEY, document TEXT);
CREATE TABLE moves (game INTEGER, number INTEGER, move TEXT, PRIMARY KEY (game, number));
"""
NEW_GAME = json.dumps({"position": 0, "cards": "7H " * 54, "seats": [{"name": "x" * 300}] * 4})


class Floor:
    def __init__(self, session):
        self._session = session
        self._url = f"{os.environ['MACAO_API_URL']}/bot{os.environ['MACAO_BOT_TOKEN']}"
        self._calls_per_move = float(os.environ["MACAO_FLOOR_CALLS"])
        self._calls_owed = 0.0
        self._tasks = set()
        self._database = sqlite3.connect("floor.db", isolation_level=None)
        self._database.executescript(SCHEMA)

    async def receive(self, request):
        update = await request.json()
        tap = update["callback_query"]
        self._commit(update["update_id"], tap["message"]["chat"]["id"], tap["data"])
        self._calls_owed += self._calls_per_move
        calls, self._calls_owed = divmod(self._calls_owed, 1)
        for _ in range(int(calls)):
            task = asyncio.create_task(self._edit(tap["message"]))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        return web.json_response({"method": "answerCallbackQuery", "callback_query_id": tap["id"]})

    def _commit(self, update_id, game_id, move):
        run = self._database.execute
        run("BEGIN IMMEDIATE")
        run("INSERT INTO seen VALUES (?, ?)", (update_id, time.time()))
        row = run("SELECT document FROM games WHERE id = ?", (game_id,)).fetchone()
        game = json.loads(row[0] if row else NEW_GAME)
        game["position"] += 1
        run("REPLACE INTO games VALUES (?, ?)", (game_id, json.dumps(game)))
        run("INSERT INTO moves VALUES (?, ?, ?)", (game_id, game["position"], move))
        run("COMMIT")

    async def _edit(self, message):
        call = {
            "chat_id": message["chat"]["id"],
            "receiver_user_id": message["receiver_user"]["id"],
            "ephemeral_message_id": message["ephemeral_message_id"],
            "text": message["text"],
            "reply_markup": message["reply_markup"],
        }
        async with self._session.post(f"{self._url}/editEphemeralMessageText", json=call) as reply:
            await reply.json()


async def application():
    async def healthy(_):
        return web.Response()

    app = web.Application()
    app.router.add_post("/webhook", Floor(aiohttp.ClientSession()).receive)
    app.router.add_get("/healthz", healthy)
    return app


if __name__ == "__main__":
    web.run_app(
        application(), host="127.0.0.1", port=int(os.environ["MACAO_PORT"]), access_log=None
    )
