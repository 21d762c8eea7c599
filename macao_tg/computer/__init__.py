"""The computer players: pure functions of one seat's view, with chance passed in."""
