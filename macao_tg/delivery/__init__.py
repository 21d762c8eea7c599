"""Getting screens to Telegram: what to draw, in which order, and within which budget."""
