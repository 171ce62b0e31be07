"""A configured origin either matches what a browser sends, or is warned of."""

import pytest

from cardledger.service.api.config import origin_as_sent
from tests.support.sockets import HANDSHAKE


@pytest.mark.parametrize(
    ("configured", "sent"),
    [
        ("https://App.example", "https://app.example"),
        ("HTTPS://app.example:443/", "https://app.example"),
        ("http://app.example:80", "http://app.example"),
        ("http://app.example:443", "http://app.example:443"),
        ("http://localhost:03000", "http://localhost:3000"),
        ("http://[0:0:0:0:0:0:0:1]:80", "http://[::1]"),
        ("capacitor://Cards", "capacitor://Cards"),
        ("*", "*"),
    ],
)
def test_an_origin_is_read_as_a_browser_writes_it(deployment, caplog, configured, sent):
    api = deployment.web(cors_origins=(origin_as_sent(configured),))
    headers = api.get("/v1/rules", headers={"Origin": sent}).headers
    assert headers["Access-Control-Allow-Origin"] == sent
    assert "CARDLEDGER_CORS_ORIGINS" not in caplog.text


@pytest.mark.parametrize(
    "origin",
    [
        "https://*.example",
        "https://bücher.example",
        "https://app.example:99999",
        "https://[1:2]",
        "https://ada:hush@app.example",
        "https://app.example?key=hush",
        "ionic://*",
    ],
)
def test_one_that_can_never_match_gets_a_warning(deployment, caplog, origin):
    deployment.web(cors_origins=(origin_as_sent(origin),))
    assert "No browser sends the origin" in caplog.text
    assert "hush" not in caplog.text


@pytest.mark.parametrize("text", ["app.example", "https://app.example/play", "https://", "null"])
def test_other_text_is_no_origin(text):
    with pytest.raises(ValueError, match="not an origin"):
        origin_as_sent(text)


@pytest.mark.parametrize(
    ("origin", "headers", "is_allowed"),
    [
        ("https://cards.test", {"Host": "cards.test"}, True),
        ("https://cards.test:8443", {"Host": "cards.test"}, True),
        ("https://cards.test", {"Host": "inner:8000", "X-Forwarded-Host": "cards.test"}, True),
        ("https://cards.test:8443", {"Host": "cards.test:8000"}, False),
        ("https://cards.test.other.test", {"Host": "cards.test"}, False),
    ],
)
def test_a_sockets_origin_may_be_the_servers_own_host(api, origin, headers, is_allowed):
    # Flask's test client has no connection to hand over.
    refusal = (501, "socket_unsupported") if is_allowed else (403, "forbidden")
    headers = {**HANDSHAKE, **headers, "Origin": origin}
    assert api.get("/v1/socket", headers=headers).refusal == refusal


def test_without_a_key_a_socket_is_refused_through_a_proxy(deployment):
    keyless = deployment.web(api_keys=())
    assert keyless.get("/v1/socket", by=None, headers=HANDSHAKE).status == 501
    proxied = {**HANDSHAKE, "X-Forwarded-For": "192.0.2.1"}
    assert keyless.get("/v1/socket", by=None, headers=proxied).refusal == (403, "forbidden")
