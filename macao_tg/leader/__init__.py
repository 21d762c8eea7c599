"""The work that only one replica does: screens, replies, clocks and computer players."""
