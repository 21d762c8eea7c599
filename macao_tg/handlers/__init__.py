"""A Telegram update in, a use case called, an answer out."""
