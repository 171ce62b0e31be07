"""The rules of the games, free of Flask, Redis, clocks and system randomness."""
