"""Everything before a first deal."""
