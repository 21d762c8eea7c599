"""Macao as a Telegram bot. Its public surface is the `macao-tg` command, not these modules."""
