"""The HTTP client, against receivers that behave and receivers that don't."""

import ssl
import subprocess
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import orjson
import pytest

from cardledger.workers.webhooks.client import NoResponse, WebhookClient
from tests.support.processes import eventually, free_port
from tests.support.receiver import Receiver


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tls")
    key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout both.pem"
    name = "-subj /CN=receiver -addext subjectAltName=IP:127.0.0.1"
    command = f"openssl req -x509 {key} {name} -out both.pem"
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
    return folder / "both.pem"


def tls_receiver(certificate):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate)
    return Receiver(tls)


@pytest.fixture(params=["http", "https"])
def receiver(request, certificate, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with tls_receiver(certificate) if request.param == "https" else Receiver() as receiver:
        yield receiver


@pytest.fixture
def client(receiver):
    client = WebhookClient(receiver.url, 600)
    yield client
    client.close()


def post(client, *answers):
    body = orjson.dumps({"data": {"id": "game", "metadata": {"answers": answers}}})
    return client.post(body, {}).status


def connections_used(receiver):
    return len({delivery.port for delivery in receiver.deliveries})


def test_one_connection_serves_one_request_after_another(client, receiver):
    answers = (204, "short_body", 500, 200)
    assert [post(client, *answers) for _ in answers] == [204, 200, 500, 200]
    assert connections_used(receiver) == 1


def test_a_connection_that_was_closed_while_idle_is_replaced(client, receiver):
    post(client)
    receiver.hang_up()
    assert post(client) == 204
    assert connections_used(receiver) == 2


def test_a_kept_connection_that_closes_under_a_request_is_no_failure(client, receiver):
    assert [post(client, 204, "hang_up") for _ in range(2)] == [204, 204]
    assert len(receiver.deliveries) == 3


def test_a_new_connection_that_closes_under_a_request_is_a_failure(client, receiver):
    with pytest.raises(NoResponse):
        post(client, "hang_up")
    assert len(receiver.deliveries) == 1


@pytest.mark.parametrize("answer", ["hold", "drip"])
def test_an_answer_that_never_ends_is_timed_out(receiver, answer):
    with pytest.raises(NoResponse, match=r"no answer in 0\.3 seconds"):
        post(WebhookClient(receiver.url, 0.3), answer)


@pytest.mark.parametrize("answer", ["endless_body", "dripping_body"])
def test_a_success_counts_though_its_body_never_ends(client, receiver, answer):
    assert [post(client, answer) for _ in range(2)] == [200, 204]
    assert connections_used(receiver) == 2


def test_closing_ends_a_request_and_does_not_send_it_again(client, receiver):
    post(client)
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(post, client, 204, "hold")
        eventually(lambda: len(receiver.deliveries) == 2)
        client.close()
        assert isinstance(waiting.exception(30), NoResponse)
    assert len(receiver.deliveries) == 2


def test_a_certificate_that_nobody_vouches_for_is_refused(certificate):
    with tls_receiver(certificate) as receiver, pytest.raises(NoResponse, match="Verification"):
        post(WebhookClient(receiver.url, 30))
    assert receiver.deliveries == []


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("ada:hush", "ada:hush"),
        ("a%40b:p%3A%2F%25%C3%A9+", "a@b:p:/%é+"),
        ("ada:a@b\\c", "ada:a@b\\c"),
        ("token", "token:"),
        (":token", ":token"),
    ],
)
def test_credentials_in_the_url_are_sent_as_basic_auth(written, meant):
    with Receiver() as receiver:
        post(WebhookClient(receiver.url.replace("//", f"//{written}@") + "?a=é", 30))
    [delivery] = receiver.deliveries
    scheme, encoded = delivery.headers["authorization"].split()
    assert (scheme, b64decode(encoded).decode()) == ("Basic", meant)
    assert delivery.headers["host"] == f"127.0.0.1:{receiver.server_port}"
    assert delivery.path == "/hook?a=%C3%A9"


def test_a_failure_shows_nothing_of_the_url():
    with pytest.raises(NoResponse, match=r"^NewConnectionError$"):
        post(WebhookClient(f"http://ada:hush@127.0.0.1:{free_port()}/hush?hush", 30))
