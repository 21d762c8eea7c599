"""The database itself: its schema, its connections and its faults."""
