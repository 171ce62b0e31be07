"""The HTTP API, the use cases behind it, and the Redis store behind those."""

if __name__ == "service":
    # Found at the top of a checkout. Loading it from here would make a second copy of each class.
    from cardledger._compat.importer import stand_in_for

    stand_in_for(__name__)
