"""Points, ratings and records."""
