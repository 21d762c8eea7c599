"""The buttons and commands of a game under way."""
