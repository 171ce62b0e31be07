"""Work that no request waits for: RQ jobs, and the sweeper that finds them."""

if __name__ == "workers":
    # Found at the top of a checkout. Loading it from here would make a second copy of each class.
    from cardledger._compat.importer import stand_in_for

    stand_in_for(__name__)
