"""The schema and the queries: the only SQL in the bot."""
