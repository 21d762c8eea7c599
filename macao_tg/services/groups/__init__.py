"""A group: its members, its defaults and what happens to it."""
