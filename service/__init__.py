"""The HTTP API, the use cases behind it, and the Redis store behind those."""
