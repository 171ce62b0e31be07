"""Where each name of an earlier release is now. The new places are all under `cardledger.`.

`domain`, `service` and `workers` have moved there whole, and only the exceptions are listed.
"""

# Modules that have been renamed or retired.
MODULES = {
    "domain.ledger.checks": "domain.checks",
    "domain.ledger.notation": "domain.notation",
    "domain.match.narration": "domain.ledger.narration",
}

# By old module, the names that have left it: "module", or "module:name" for one that was renamed.
NAMES: dict[str, dict[str, str]] = {}
