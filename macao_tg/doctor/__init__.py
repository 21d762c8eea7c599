"""Checks that an operator runs by hand."""
