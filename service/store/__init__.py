"""Everything that is kept in Redis. docs/architecture.md describes the keys."""
