"""The rules of the games, free of Flask, Redis, clocks and system randomness."""

if __name__ == "domain":
    # Found at the top of a checkout. Loading it from here would make a second copy of each class.
    from cardledger._compat.importer import stand_in_for

    stand_in_for(__name__)
