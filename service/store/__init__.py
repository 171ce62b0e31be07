"""Everything that is kept in Redis. docs/storage.md describes the keys."""
