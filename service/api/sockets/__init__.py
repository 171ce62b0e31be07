"""The WebSocket: `handshake` opens one, a `connection` frames it, and a `session` answers it."""
