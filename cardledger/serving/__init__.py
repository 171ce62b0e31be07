"""The processes behind `serve` and `worker`, and the supervisor that keeps them running."""
