"""A game under way, and its result."""
