"""Backups: making, noting and restoring them."""
