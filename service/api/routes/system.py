"""Health and metrics."""

from flask import Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, generate_latest

from cardledger.domain.refusal import Refusal
from cardledger.service.api.call import Call
from cardledger.service.api.routing import Routes, reply
from cardledger.service.api.schemas.replies import Health
from cardledger.service.application.callers import OPERATOR
from cardledger.service.application.shared_metrics import SharedMetrics
from cardledger.service.store.inspection import check_writable

routes = Routes("system", "For load balancers, monitoring and code generators.")


@routes.add("GET", "/healthz", "Check liveness", replies={200: Health})
def check_health(_call: Call) -> Response:
    """The process is running. It says nothing of Redis."""
    return reply({"status": "ok"})


@routes.add("GET", "/readyz", "Check readiness", replies={200: Health}, refusals=(503,))
def check_readiness(call: Call) -> Response:
    """Every Redis primary answers and takes writes, and the process is not shutting down."""
    if call.services.watchers.draining:
        raise Refusal("storage_unavailable", "This server is shutting down.")
    check_writable(call.store.backend)
    return reply({"status": "ok"})


@routes.add("GET", "/metrics", "Get metrics", roles=(OPERATOR,), replies={200: "text/plain"})
def get_metrics(call: Call) -> Response:
    """In Prometheus's text format."""
    shared = CollectorRegistry()
    shared.register(SharedMetrics(call.store))
    text = generate_latest(call.services.registry) + generate_latest(shared)
    return Response(text, content_type=CONTENT_TYPE_PLAIN_0_0_4)
