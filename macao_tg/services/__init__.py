"""The use cases. Each works inside one transaction and knows nothing of Telegram."""
