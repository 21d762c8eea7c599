"""The rules of Macao: pure, with no clock and with chance passed in."""
