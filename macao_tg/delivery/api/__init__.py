"""Calls to the Bot API, and how they fail."""
