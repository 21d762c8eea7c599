"""The work that only one replica does: painting, replies, clocks and computer players."""
