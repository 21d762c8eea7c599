"""The data that the bot keeps, with no SQL and no Telegram types."""
