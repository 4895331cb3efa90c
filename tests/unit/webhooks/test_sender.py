"""One delivery, to a receiver on loopback. No name is looked up: the test stands in for the name server."""

import socket
import ssl
from datetime import UTC, datetime, timedelta

import httpx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.receiver import HANG, Receiver
from turnlog.infra.webhooks import sender
from turnlog.infra.webhooks.sender import Undelivered, WebhookSender


@pytest.fixture(autouse=True)
def look_ups(monkeypatch):
    """Every name is this machine's."""
    asked = []

    def answer(host, port, *_, **__):
        asked.append(host)
        return [(socket.AF_INET, socket.SOCK_STREAM, 0, "", ("127.0.0.1", port or 0))]

    monkeypatch.setattr(socket, "getaddrinfo", answer)
    return asked


async def post(url, allow_private=True):
    sender = WebhookSender(allow_private=allow_private)
    try:
        await sender.post(httpx.URL(url), {}, b"{}")
    finally:
        sender.close()


def certificate_for(name, file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name.from_rfc4514_string(f"CN={name}")
    builder = x509.CertificateBuilder(
        subject, subject, key.public_key(), 1, now - timedelta(1), now + timedelta(1)
    )
    signed = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(name)]), False).sign(
        key, hashes.SHA256()
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    file.write_bytes(signed.public_bytes(pem) + secret)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context


async def test_a_name_is_looked_up_once_and_tls_checks_the_name_not_the_number(
    tmp_path, monkeypatch, look_ups
):
    with Receiver(tls=certificate_for("hooks.test", tmp_path / "own.pem")) as receiver:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "own.pem"))
        await post(f"https://hooks.test:{receiver.port}/in?key=1")
        assert look_ups == ["hooks.test"]
        with pytest.raises(Undelivered, match="certificate is not valid"):
            await post(f"https://other.test:{receiver.port}/in")
        heard = [(each.path, each.headers["host"]) for each in receiver.heard]
        assert heard == [("/in?key=1", f"hooks.test:{receiver.port}")]


async def test_a_name_that_leads_to_loopback_is_refused_before_any_connection():
    with Receiver() as receiver:
        with pytest.raises(Undelivered, match="not a public one"):
            await post(f"http://hooks.test:{receiver.port}/", allow_private=False)
        assert receiver.connections == 0


async def test_neither_a_redirect_nor_a_proxy_takes_a_message_elsewhere(monkeypatch):
    with Receiver() as elsewhere, Receiver(307, headers={"Location": elsewhere.url}) as receiver:
        for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{elsewhere.port}")
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        with pytest.raises(Undelivered, match=r"307\. Redirects are not followed"):
            await post(receiver.url)
        assert (len(receiver.heard), elsewhere.connections) == (1, 0)


async def test_an_answer_is_bounded_in_time_and_size(monkeypatch):
    with Receiver(200, headers={"Content-Length": str(10**12)}) as endless:
        await post(endless.url)  # Reading that body would fail.
    with (
        Receiver(200, headers={"Padding": "x" * 500_000}) as wordy,
        pytest.raises(Undelivered, match="in HTTP"),
    ):
        await post(wordy.url)
    monkeypatch.setattr(sender, "ANSWER_SECONDS", 0.2)
    with Receiver(HANG) as silent, pytest.raises(Undelivered, match="did not answer within"):
        await post(silent.url)


async def test_an_endpoint_that_is_busy_or_closed_says_so():
    with Receiver(429, headers={"Retry-After": "120"}) as busy, pytest.raises(Undelivered) as failure:
        await post(busy.url)
    assert (str(failure.value), failure.value.wait_ms) == ("The endpoint answered 429.", 120_000)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(Undelivered, match="No connection could be made"):
            await post(f"http://127.0.0.1:{closed.getsockname()[1]}/")
