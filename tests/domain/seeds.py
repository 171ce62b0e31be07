import os


def seeds(count):
    """The seeds of a property test. `MORE_SEEDS=50` runs fifty times as many."""
    return range(count * int(os.environ.get("MORE_SEEDS", "1")))
