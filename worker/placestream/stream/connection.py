"""What every Kafka client here is given to connect and log in, so that consumer and producer cannot differ."""

import ssl
from pathlib import Path
from typing import Any

from pydantic import SecretStr

from placestream.errors import PlacestreamError
from placestream.settings.kafka import KafkaSettings, broker_addresses
from placestream.stream.oauth import ClientCredentials, TokenFile
from placestream.user_files import read_user_file

# The in-memory broker holds an empty fetch for all of this time, so there it adds to latency. Idle, it costs 20
# small requests a second.
FETCH_WAIT_MS = 50


def connection_options(settings: KafkaSettings) -> dict[str, Any]:
    """Keywords for one connection. They hold secrets: never log them."""
    options: dict[str, Any] = {"client_id": "placestream", "security_protocol": settings.security_protocol}
    if settings.security_protocol.endswith("SSL"):
        options["ssl_context"] = _tls_context(settings)
    if settings.security_protocol.startswith("SASL"):
        password = _secret(settings.sasl_password, settings.sasl_password_file)
        options["sasl_mechanism"] = settings.sasl_mechanism
        if settings.oauth_token_file:
            options["sasl_oauth_token_provider"] = TokenFile(settings.oauth_token_file)
        elif settings.oauth_token_url:
            options["sasl_oauth_token_provider"] = ClientCredentials(settings, password)
        else:
            options |= {"sasl_plain_username": settings.sasl_username, "sasl_plain_password": password}
    return options


def client_options(settings: KafkaSettings) -> dict[str, Any]:
    """Keywords for a producer or a consumer."""
    servers = [
        f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
        for host, port in broker_addresses(settings.bootstrap_servers)
    ]
    return connection_options(settings) | {"bootstrap_servers": servers}


def consumer_options(settings: KafkaSettings) -> dict[str, Any]:
    """Keywords for a consumer that misses nothing, sees no aborted transaction and commits only when told to."""
    return client_options(settings) | {
        "auto_offset_reset": "earliest",
        "enable_auto_commit": False,
        "isolation_level": "read_committed",
        "fetch_max_wait_ms": FETCH_WAIT_MS,
    }


def _secret(value: SecretStr | None, file: Path | None) -> str:
    if file is None:
        return value.get_secret_value() if value else ""
    return read_user_file(file).rstrip("\r\n")


def _tls_context(settings: KafkaSettings) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=settings.ssl_ca_file)
    except OSError as error:
        raise PlacestreamError(f"{settings.ssl_ca_file} holds no PEM certificate that can be read: {error}") from None
    if settings.ssl_cert_file:
        # An empty password, unlike none, keeps OpenSSL from prompting at the terminal.
        password = _secret(settings.ssl_key_password, settings.ssl_key_password_file)
        try:
            context.load_cert_chain(settings.ssl_cert_file, settings.ssl_key_file, password)
        except OSError as error:
            raise PlacestreamError(
                f"cannot load the client certificate {settings.ssl_cert_file}: check that it and its key are PEM, "
                f"belong together, and that the key's password is right ({error})"
            ) from None
    return context
