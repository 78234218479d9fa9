"""TLS and logins, against a loopback front for the in-memory broker."""

import asyncio
import base64
import json
import ssl
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
import trustme
from cryptography.hazmat.primitives import serialization
from tests.stream.front import USER, Front
from tests.stream.harness import Topics

from placestream.errors import PlacestreamError
from placestream.settings.kafka import KafkaSettings
from placestream.settings.load import load_settings
from placestream.stream.cluster import wait_for_topics
from placestream.stream.follow import follow
from placestream.stream.sink import Message, Sink

SECRET = "correct-h0rse"
KEY_PASSWORD = "battery-st4ple"


@pytest.fixture(scope="module")
def pki(tmp_path_factory):
    folder, authority = tmp_path_factory.mktemp("pki"), trustme.CA()
    client = authority.issue_cert("client.example")
    key = serialization.load_pem_private_key(client.private_key_pem.bytes(), None).private_bytes(
        serialization.Encoding.PEM,
        serialization.PrivateFormat.PKCS8,
        serialization.BestAvailableEncryption(KEY_PASSWORD.encode()),
    )
    files = {
        "ca": authority.cert_pem.bytes(),
        "cert": client.cert_chain_pems[0].bytes(),
        "key": key,
        "secret": f"{SECRET}\n".encode(),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)

    def server(name="127.0.0.1", mutual=False):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert(name).configure_cert(context)
        authority.configure_trust(context)
        context.verify_mode = ssl.CERT_REQUIRED if mutual else ssl.CERT_NONE
        return context

    return SimpleNamespace(server=server, **{name: folder / name for name in files})


@pytest.fixture
def front(broker):
    fronts = []
    yield lambda *arguments: fronts.append(Front(broker, *arguments)) or fronts[-1]
    for each in fronts:
        each.close()


@pytest.fixture
def token_endpoint():
    grants = []

    class Endpoint(BaseHTTPRequestHandler):
        def do_POST(self):
            grants.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
            known = base64.b64decode(self.headers["Authorization"].split()[1]).decode() == f"{USER}:{SECRET}"
            self.send_response(200 if known else 401)
            self.end_headers()
            self.wfile.write(json.dumps({"access_token": "issued-token", "expires_in": 3600}).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}/token", grants=grants)
        server.shutdown()


def round_trip(address, **security):
    """What a consumer reads after a producer writes, both connected with these settings."""
    settings = KafkaSettings(bootstrap_servers=address, connect_timeout_s=0.1, **security)

    async def write_then_read():
        await wait_for_topics(settings, [settings.output_topic])
        sink, reader = Sink(settings, "none", 100_000), follow(settings)
        await sink.deliver([Message(settings.output_topic, b"key", b"value")])
        read = await anext(reader)
        await sink.aclose()
        await reader.aclose()
        return read

    return asyncio.run(asyncio.wait_for(write_then_read(), 60))


def refusal(address, **security):
    with pytest.raises(PlacestreamError) as raised:
        round_trip(address, **security)
    assert "\n" not in str(raised.value)
    return str(raised.value)


def mutual_tls(pki):
    return {"ssl_ca_file": pki.ca, "ssl_cert_file": pki.cert, "ssl_key_file": pki.key, "ssl_key_password": KEY_PASSWORD}


def test_tls_carries_records(front, pki):
    assert round_trip(front(pki.server()).address, security_protocol="ssl", ssl_ca_file=pki.ca) == (b"key", b"value")


def test_untrusted_or_misnamed_certificate_is_refused(front, pki):
    assert "certificate is not trusted" in refusal(front(pki.server()).address, security_protocol="SSL")
    misnamed = front(pki.server("elsewhere.example"))
    assert "mismatch" in refusal(misnamed.address, security_protocol="SSL", ssl_ca_file=pki.ca)


def test_mutual_tls_needs_the_client_certificate_and_its_password(front, pki):
    address = front(pki.server(mutual=True)).address
    assert round_trip(address, security_protocol="SSL", **mutual_tls(pki)) == (b"key", b"value")
    assert "client certificate" in refusal(address, security_protocol="SSL", ssl_ca_file=pki.ca)
    assert "password" in refusal(address, security_protocol="SSL", **mutual_tls(pki) | {"ssl_key_password": "wrong"})


def test_wrong_protocol_is_named(front, pki):
    assert "speaks PLAINTEXT" in refusal(front(pki.server()).address)
    plain = front().address
    assert "speaks SSL" in refusal(plain, security_protocol="SSL")
    login = {"sasl_username": USER, "sasl_password": SECRET}
    assert "takes no SASL login" in refusal(plain, security_protocol="SASL_PLAINTEXT", **login)
    assert "speaks PLAINTEXT" in refusal(front(None, "PLAIN", SECRET).address)


@pytest.mark.parametrize("mechanism", ["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512"])
def test_password_login_works_and_a_wrong_one_is_one_line(front, pki, mechanism):
    address = front(pki.server(), mechanism, SECRET).address
    login = {"security_protocol": "SASL_SSL", "ssl_ca_file": pki.ca, "sasl_username": USER}
    assert round_trip(address, sasl_mechanism=mechanism, sasl_password_file=pki.secret, **login) == (b"key", b"value")
    assert refusal(address, sasl_mechanism=mechanism, sasl_password="wrong", **login) == (
        f"the {mechanism} login of {USER} at {address} was refused: invalid credentials"
    )
    other = "PLAIN" if mechanism != "PLAIN" else "SCRAM-SHA-256"
    assert "does not offer" in refusal(address, sasl_mechanism=other, sasl_password=SECRET, **login)


def test_token_from_a_file_logs_in(front, pki):
    bearer = {"security_protocol": "SASL_PLAINTEXT", "sasl_mechanism": "OAUTHBEARER"}
    address = front(None, "OAUTHBEARER", SECRET).address
    assert round_trip(address, oauth_token_file=pki.secret, **bearer) == (b"key", b"value")
    assert "was refused" in refusal(address, oauth_token_file=pki.ca, **bearer)


def test_token_from_an_endpoint_logs_in(front, token_endpoint):
    address = front(None, "OAUTHBEARER", "issued-token").address
    client = {
        "security_protocol": "SASL_PLAINTEXT",
        "sasl_mechanism": "OAUTHBEARER",
        "oauth_token_url": token_endpoint.url,
        "oauth_scope": "kafka",
        "sasl_username": USER,
    }
    assert round_trip(address, sasl_password=SECRET, **client) == (b"key", b"value")
    assert token_endpoint.grants[0] == "grant_type=client_credentials&scope=kafka"
    assert "answered 401" in refusal(address, sasl_password="wrong", **client)


def test_worker_logs_in_keeps_secrets_out_of_its_log_and_stops_when_they_lapse(broker, front, pki, monkeypatch):
    guarded = front(pki.server(mutual=True), "SCRAM-SHA-512", SECRET)
    login = {"security_protocol": "SASL_SSL", "sasl_mechanism": "SCRAM-SHA-512", "sasl_username": USER}
    for name, value in (login | mutual_tls(pki) | {"sasl_password": SECRET}).items():
        monkeypatch.setenv(f"PLACESTREAM_{name.upper()}", str(value))
    topics = Topics(guarded.address, broker.create_topic)
    try:
        topics.feed([b'{"id": "1", "text": "Flooding in Houston, Texas"}', b"broken"])
        worker = topics.start_worker(log_level="debug")
        topics.settle()
        assert (len(topics.published), len(topics.dead_letters)) == (1, 1)
        guarded.secret = "rotated"
        guarded.hang_up()
        assert worker.wait() == 1
    finally:
        guarded.secret = SECRET
        topics.close()
    assert "was refused" in worker.logged("fatal")[0]["message"]
    assert SECRET not in worker.output
    assert KEY_PASSWORD not in worker.output


@pytest.mark.parametrize(
    ("given", "complaint"),
    [
        ({"sasl_username": USER, "sasl_password": SECRET}, "must be SASL_SSL or SASL_PLAINTEXT"),
        ({"ssl_ca_file": __file__}, "must be SSL or SASL_SSL"),
        ({"security_protocol": "SASL_SSL", "sasl_password": SECRET}, "needs --sasl-username"),
        ({"security_protocol": "SASL_SSL", "sasl_mechanism": "oauthbearer"}, "go together"),
        ({"oauth_token_url": "http://login.example/token"}, "https"),
        ({"output_topic": "raw-tweets"}, "must differ"),
        ({"input_topic": "raw tweets"}, "--input-topic: a topic's name"),
        ({"bootstrap_servers": "kafka:port"}, "--bootstrap-servers"),
        ({"bootstrap_servers": f"{USER}:{SECRET}@kafka:9092"}, "give host:port"),
    ],
)
def test_half_given_settings_are_refused_without_showing_the_secret(given, complaint):
    with pytest.raises(PlacestreamError, match=complaint) as raised:
        load_settings(KafkaSettings, given)
    assert SECRET not in str(raised.value)
