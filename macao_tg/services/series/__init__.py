"""Matches of several deals."""
