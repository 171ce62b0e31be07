"""Backing up Redis and the database together, and restoring them."""
