"""Records on disk, verdicts on a terminal, and the store that records come from and go to."""
