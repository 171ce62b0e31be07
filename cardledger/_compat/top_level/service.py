"""0.1.0's name for `cardledger.service`."""

from cardledger._compat.importer import stand_in_for

stand_in_for(__name__)
