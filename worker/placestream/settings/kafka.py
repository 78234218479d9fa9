"""How to reach the Kafka cluster and log in, and which topics to use."""

from typing import Annotated, Any, Literal, Self
from urllib.parse import SplitResult, urlsplit

from pydantic import FilePath, PositiveFloat, SecretStr, field_validator, model_validator
from pydantic.functional_validators import AfterValidator

from placestream.settings.base import Settings

_TOPIC_CHARACTERS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-")
_LONGEST_TOPIC = 249  # Kafka's own limit
_DEFAULT_PORT = 9092


def _topic_name(name: str) -> str:
    if not 0 < len(name) <= _LONGEST_TOPIC or not _TOPIC_CHARACTERS.issuperset(name):
        raise ValueError(f"a topic's name is 1 to {_LONGEST_TOPIC} letters, digits, dots, dashes and underscores")
    return name


Topic = Annotated[str, AfterValidator(_topic_name)]


def split_address(address: str) -> SplitResult:
    """A host with or without a scheme and a port."""
    return urlsplit("//" + address.rpartition("://")[2])


def broker_addresses(servers: str) -> list[tuple[str, int]]:
    """Hosts and ports. A listener's prefix, as in `SASL_SSL://host:9093`, is passed over as Kafka's tools do."""
    urls = [split_address(server) for server in servers.replace(",", " ").split()]
    if not urls or any(not url.hostname or url.username for url in urls):
        raise ValueError("give host:port, or several with commas between them")
    return [(str(url.hostname).encode("idna").decode(), url.port or _DEFAULT_PORT) for url in urls]


class KafkaSettings(Settings):
    bootstrap_servers: str = "localhost:9092"
    """Brokers to ask for the cluster's layout: host:port, with commas between several."""

    input_topic: Topic = "raw-tweets"
    """The topic of raw posts."""

    output_topic: Topic = "located-tweets"
    """The topic of located posts and tombstones, keyed by post id."""

    dead_letter_topic: Topic = "placestream-dead-letters"
    """The topic of records that could not be read or processed."""

    group: str = "placestream"
    """The consumer group. Workers in one group share the input's partitions; a new group starts at the earliest."""

    connect_timeout_s: PositiveFloat = 10
    """How long to keep trying the brokers at start-up. Once running, an outage is waited out."""

    security_protocol: Literal["PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL"] = "PLAINTEXT"
    """Kafka's security.protocol. SSL is TLS, and the broker's certificate and name are always checked."""

    ssl_ca_file: FilePath | None = None
    """PEM certificates to trust in place of the system's."""

    ssl_cert_file: FilePath | None = None
    """The client's PEM certificate, for mutual TLS."""

    ssl_key_file: FilePath | None = None
    """The client's PEM private key, unless it is in the certificate's file."""

    ssl_key_password: SecretStr | None = None
    """The private key's password. Give it in the environment, or use ssl_key_password_file."""

    ssl_key_password_file: FilePath | None = None
    """A file holding the private key's password."""

    sasl_mechanism: Literal["PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "OAUTHBEARER"] = "PLAIN"
    """How to log in under a SASL protocol."""

    sasl_username: str | None = None
    """The user's name, or the OAuth client's id."""

    sasl_password: SecretStr | None = None
    """The user's password, or the OAuth client's secret. Give it in the environment, or use sasl_password_file."""

    sasl_password_file: FilePath | None = None
    """A file holding the password or client secret."""

    oauth_token_file: FilePath | None = None
    """A file holding a bearer token, read anew for each connection."""

    oauth_token_url: str | None = None
    """An OAuth endpoint that gives tokens for the client's id and secret (the client-credentials grant)."""

    oauth_scope: str | None = None
    """The scope to ask that endpoint for."""

    @property
    def topics(self) -> tuple[str, str, str]:
        return self.input_topic, self.output_topic, self.dead_letter_topic

    @field_validator("security_protocol", "sasl_mechanism", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.upper() if isinstance(value, str) else value

    @field_validator("bootstrap_servers", mode="before")
    @classmethod
    def _addresses(cls, value: Any) -> str:
        servers = ",".join(map(str, value)) if isinstance(value, list) else str(value)
        broker_addresses(servers)
        return servers

    @field_validator("oauth_token_url")
    @classmethod
    def _secret_travels_safely(cls, value: str | None) -> str | None:
        if value is not None:
            url = urlsplit(value)
            local = url.scheme == "http" and url.hostname in ("localhost", "127.0.0.1", "::1")
            if url.username or not (local or (url.scheme == "https" and url.hostname)):
                raise ValueError("give an https address with no login in it (plain http only on this machine)")
        return value

    @model_validator(mode="after")
    def _topics_differ(self) -> Self:
        if len(set(self.topics)) < 3:
            raise ValueError("the input, output and dead-letter topics must differ, or records would go round for ever")
        return self

    @model_validator(mode="after")
    def _security_is_whole(self) -> Self:
        """Refuses a half-given login or certificate, which would otherwise be dropped without a word."""
        protocol = self.security_protocol
        password = self.sasl_password or self.sasl_password_file
        token = self.oauth_token_file or self.oauth_token_url
        if (self.ssl_ca_file or self.ssl_cert_file) and not protocol.endswith("SSL"):
            raise ValueError("a certificate is given, so --security-protocol must be SSL or SASL_SSL")
        if self.ssl_key_file and not self.ssl_cert_file:
            raise ValueError("--ssl-key-file needs --ssl-cert-file")
        if not protocol.startswith("SASL"):
            if self.sasl_username or password or token:
                raise ValueError("a login is given, so --security-protocol must be SASL_SSL or SASL_PLAINTEXT")
        elif (self.sasl_mechanism == "OAUTHBEARER") != bool(token):
            raise ValueError("--sasl-mechanism OAUTHBEARER and --oauth-token-file or --oauth-token-url go together")
        elif not self.oauth_token_file and not (self.sasl_username and password):
            raise ValueError(
                f"{self.sasl_mechanism} needs --sasl-username, and --sasl-password-file or PLACESTREAM_SASL_PASSWORD"
            )
        return self
