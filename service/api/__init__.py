"""The HTTP API: routes that only parse, call a use case, and answer."""
