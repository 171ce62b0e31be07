"""Matches between computer opponents, played without a server."""
