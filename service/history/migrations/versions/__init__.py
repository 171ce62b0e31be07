"""One file for each migration. A released one never changes."""
