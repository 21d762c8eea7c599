"""Who runs on a database, who leads, and what replicas tell each other."""
