"""What all games share: seats, turns, timers, resigning and undo."""
