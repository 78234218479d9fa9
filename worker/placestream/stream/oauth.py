"""Bearer tokens for SASL OAUTHBEARER. aiokafka asks for one at each new connection."""

import time
from pathlib import Path
from urllib.parse import quote_plus

import aiohttp
from aiokafka.abc import AbstractTokenProvider
from aiokafka.errors import AuthenticationFailedError, KafkaConnectionError

from placestream.settings.kafka import KafkaSettings

_REQUEST_TIMEOUT_S = 10
# A token is replaced after this share of its life, as Kafka's own clients do.
_RENEW_AFTER = 0.8


class TokenFile(AbstractTokenProvider):
    """A token that something else keeps fresh, such as a Kubernetes projected volume."""

    def __init__(self, path: Path) -> None:
        self._path = path

    async def token(self) -> str:
        return self._path.read_text(encoding="utf-8-sig", errors="replace").strip()


class ClientCredentials(AbstractTokenProvider):
    """Tokens from an OAuth endpoint. Failures are Kafka errors, since any other would end aiokafka's tasks."""

    def __init__(self, settings: KafkaSettings, client_secret: str) -> None:
        self._url = str(settings.oauth_token_url)
        self._form = {"grant_type": "client_credentials"}
        if settings.oauth_scope:
            self._form["scope"] = settings.oauth_scope
        login = quote_plus(str(settings.sasl_username)), quote_plus(client_secret)  # RFC 6749, 2.3.1
        self._headers = {"Authorization": aiohttp.encode_basic_auth(*login)}
        self._token = ""
        self._renew_at = 0.0

    async def token(self) -> str:
        if time.monotonic() >= self._renew_at:
            try:
                await self._renew()
            except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError) as error:
                raise KafkaConnectionError(f"{self._url} gave no token ({type(error).__name__})") from None
        return self._token

    async def _renew(self) -> None:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_REQUEST_TIMEOUT_S), trust_env=True) as session,
            session.post(self._url, data=self._form, headers=self._headers, allow_redirects=False) as response,
        ):
            if response.status in (400, 401, 403):
                raise AuthenticationFailedError(f"{self._url} answered {response.status}")
            response.raise_for_status()
            grant = await response.json(content_type=None)
        self._token = str(grant["access_token"])
        self._renew_at = time.monotonic() + _RENEW_AFTER * float(grant.get("expires_in", 0))
