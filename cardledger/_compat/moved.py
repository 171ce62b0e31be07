"""Where each name of an earlier release is now. The new places are all under `cardledger.`.

`domain`, `service` and `workers` have moved there whole, and only the exceptions are listed.
"""

_API, _JOBS = "_compat.retired.api", "_compat.retired.jobs"
_RULES, _SCHEMAS = "_compat.retired.rules", "_compat.retired.schemas"
_USE_CASES = "_compat.retired.use_cases"
_APPLICATION, _STORE = "service.application", "service.store"


def _to(module: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names.split(), module)


# Modules that have been renamed or retired.
MODULES = {
    "cardledger.serving.connection": "_compat.retired.connection",
    "cardledger.serving.crew": "serving.startup",
    "cardledger.serving.request_reader": "_compat.retired.request_reader",
    "domain.ledger.checks": "_compat.retired.checks",
    "domain.ledger.notation": "domain.notation",
    "domain.match.narration": "domain.ledger.narration",
    "service.api.answering": "service.api.hooks",
    "service.api.schemas.common": _SCHEMAS,
    "service.api.schemas.go_fish": _SCHEMAS,
    "service.api.schemas.hand_and_foot": _SCHEMAS,
    "service.application.figures": f"{_APPLICATION}.shared_metrics",
    "service.application.keeper": f"{_APPLICATION}.command_handler",
    "service.store.lane": f"{_STORE}.batching",
    "workers.courier": "_compat.retired.courier",
}

# By old module, the names that have left it: "module", or "module:name" for one that was renamed.
NAMES: dict[str, dict[str, str]] = {
    "cardledger.serving.crew": _to("serving.redis_checks", "T check_redis"),
    # A job is queued by its name in today's module.
    "cardledger.workers.jobs": _to(_JOBS, "deliver_webhook"),
    "cardledger.audit.report": {"WITHOUT_RECEIPTS": "audit.report:RECORDS_ALONE"},
    "cardledger.wiring": {"keeper": "wiring:command_handler"}
    | _to("wiring.web", "web_services")
    | _to(_JOBS, "sweeper workshop"),
    "domain.go_fish.view": {"VISIBILITY": f"{_RULES}:GO_FISH_VISIBILITY"},
    "domain.hand_and_foot.bots.hard": _to(
        "domain.hand_and_foot.bots.judgement", "THREAT_TO_SHED_WILDS"
    ),
    "domain.hand_and_foot.bots.tactics": _to(_RULES, "listed"),
    "domain.hand_and_foot.view": {"VISIBILITY": f"{_RULES}:HAND_AND_FOOT_VISIBILITY"},
    "domain.ledger.chain": {"seal": "domain.ledger.chain:next_entry"} | _to(_RULES, "chain_hash"),
    "domain.match.setup": _to("domain.events", "LONGEST_TURN_SECONDS"),
    "domain.match.view": _to("domain.game", "MATCH_VISIBILITY") | _to(_RULES, "visibility_in"),
    "domain.options": _to("domain.values", "Between Flag ListOf MapOf OneOf"),
    "domain.visibility": _to(_RULES, "FACE_DOWN"),
    "service.api.answering": _to(_API, "answer"),
    "service.api.app": _to("service.api.hooks", "unrouted"),
    "service.api.call": _to("service.api.bodies", "DEEPEST_NESTING")
    | _to("service.api.idempotency", "LONGEST_IDEMPOTENCY_KEY")
    | _to("service.api.reading", "LARGEST_BODY_BYTES"),
    "service.api.routes.system": _to("service.api.spec", "get_spec"),
    "service.api.routing": _to(_API, "reply_to_change"),
    "service.api.schemas.common": _to("domain.events", "EXAMPLE_COMMITMENT EXAMPLE_ID")
    | _to("service.api.schemas.games", "Move"),
    "service.api.schemas.games": _to(_SCHEMAS, "schemas_of"),
    "service.api.schemas.go_fish": {"SCHEMAS": f"{_SCHEMAS}:GO_FISH_SCHEMAS"},
    "service.api.schemas.hand_and_foot": {"SCHEMAS": f"{_SCHEMAS}:HAND_AND_FOOT_SCHEMAS"},
    "service.api.schemas.requests": _to(_SCHEMAS, "class_name"),
    "service.api.services": _to(_API, "Services"),
    "service.application.creating": _to(_USE_CASES, "rematch"),
    "service.application.endings": _to(_USE_CASES, "abort"),
    "service.application.figures": {
        "SharedFigures": f"{_APPLICATION}.shared_metrics:SharedMetrics",
        "Tally": f"{_APPLICATION}.shared_metrics:WorkerCounts",
    },
    "service.application.keeper": {"Keeper": f"{_APPLICATION}.command_handler:CommandHandler"},
    "service.application.playing": _to(_USE_CASES, "MoveReader dry_run play"),
    "service.application.seating": _to(_USE_CASES, "start_with_bots take_reserved_seat"),
    "service.application.turns": {"StandIn": f"{_APPLICATION}.turns:TurnPlayer"},
    "service.store.commit": {"Receipt": f"{_STORE}.commit:KeyedOutcome"},
    "service.store.keys": {"WORKER_FIGURES": f"{_STORE}.keys:WORKER_COUNTS"},
    "service.store.lane": {
        "Command": f"{_STORE}.batching:RedisCommand",
        "Lane": f"{_STORE}.batching:Batcher",
    },
    "workers.jobs": _to(_JOBS, "Workshop deliver_webhook")
    | {"workshop": "workers.jobs:job_context"},
    "workers.sweeper": _to(_JOBS, "Sweeper"),
}

_KEEPER = {"keeper": "commands"}
_TICKET = {"ticket": "question_id"}
_REPLAYED = {"replayed": "is_repeat"}

# By today's module and class, its old members: a new name, or "module:function" for a retired one.
MEMBERS: dict[str, dict[str, dict[str, str]]] = {
    "service.api.call": {
        "Call": _KEEPER
        | {name: f"{_API}:{name}" for name in ("access", "admitted", "require_loopback_host")}
    },
    "service.api.services": {"Services": _KEEPER},
    "service.application.hints": {"HintDesk": {"hint": f"{_USE_CASES}:hint"}},
    "service.application.command_handler": {
        "CommandHandler": {
            "change": f"{_USE_CASES}:change",
            "is_repeat": f"{_USE_CASES}:is_repeat",
            "replay": "repeat_of",
            "ring": "notify",
        },
        "Done": _REPLAYED,
    },
    # Their functions used to return a Done.
    "service.application.seating": {
        "IssuedToken": _REPLAYED | {"outcome": "number"},
        "Seated": _REPLAYED | {"outcome": "seat"},
    },
    "service.application.watchers": {"Watch": {"ring": "wake"}, "Watchers": {"ring": "wake"}},
    "service.store.counters": {
        "Counters": {"add_figures": "add_worker_counts", "figures": "worker_counts"}
    },
    "service.store.reader": {"GameReader": {"load_with_receipt": "load_with_outcome"}},
}


def _each(names: str, renamed: dict[str, str]) -> dict[str, dict[str, str]]:
    return dict.fromkeys(names.split(), renamed)


# By today's module and function, class or method, its parameters that have been renamed.
PARAMETERS: dict[str, dict[str, dict[str, str]]] = {
    "service.application.command_handler": {
        "CommandHandler": {"ring": "notify"},
        "CommandHandler.repeat_of": {"receipt": "keyed"},
        "Done": _REPLAYED,
    },
    "service.application.creating": {"create_game": _KEEPER},
    "service.application.endings": _each(
        "delete_expired_games delete_game erase_player expired_games", _KEEPER
    ),
    "service.application.hints": {
        "HintDesk": _KEEPER,
        "answer_hint": {"stand_in": "turn_player"} | _TICKET,
    },
    "service.application.seating": _each("issue_token join", _KEEPER),
    "service.application.turns": {"TurnPlayer": _KEEPER | {"tally": "counts"}},
    "service.application.updates": _each("Feed await_news page", _KEEPER),
    "service.store.counters": {"Counters.add_worker_counts": {"figures": "worker_counts"}},
    "workers.jobs": {"give_hint": _TICKET},
    "workers.queues": {"Queues.ask_for_hint": _TICKET},
    "workers.worker": {"work": {"workshop": "job_context"}},
}
