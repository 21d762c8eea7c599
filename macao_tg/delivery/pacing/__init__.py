"""Keeping inside Telegram's limits."""
