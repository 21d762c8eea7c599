"""From a raw update to its handler, and back to an answer."""
