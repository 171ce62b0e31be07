"""Records on disk and verdicts on a terminal. Nothing here needs a server or Redis."""
