"""Before the deal."""
