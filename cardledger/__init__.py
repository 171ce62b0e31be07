"""The `cardledger` command: its settings, its wiring and the supervisor behind `serve`."""
