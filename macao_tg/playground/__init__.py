"""A stand-in for Telegram on loopback, and a chat page to play on it.

Each rule that it enforces names its source. "Bot API" is core.telegram.org/bots/api, and
"Features" and "Bots FAQ" are the pages beside it. Client.cpp, Query.cpp and WebhookActor.cpp are
in the server, github.com/tdlib/telegram-bot-api, and TDLib is github.com/tdlib/td. "puregram" is
that library's notes on what Bot API 10.3 did in live use.
"""
