"""Finished games in SQL, and the read models that are made from them."""
