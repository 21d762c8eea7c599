"""Making Telegram show what is stored: each table's screens, and the replies."""
