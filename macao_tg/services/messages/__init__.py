"""Which Telegram messages show a table."""
