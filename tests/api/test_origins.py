"""A configured origin either matches what a browser sends, or is warned of."""

import pytest

from cardledger.service.api.config import origin_as_sent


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
