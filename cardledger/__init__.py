"""An event-sourced, provably fair backend for card games."""

from cardledger._compat import importer as _importer

_importer.install()
