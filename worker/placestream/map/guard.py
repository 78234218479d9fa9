"""Keeps other sites from reading the map through the viewer's browser, and the page from loading anything foreign."""

import ipaddress

from aiohttp import web
from aiohttp.typedefs import Handler

from placestream.settings.map import MapSettings


def guard(app: web.Application, settings: MapSettings) -> None:
    names = {name.strip().lower() for name in ("localhost", settings.map_host, *settings.map_allowed_hosts.split(","))}
    headers = {
        "Content-Security-Policy": (
            f"default-src 'self'; img-src 'self' data: {settings.tile_origin or ''}; "
            "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
        ),
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "strict-origin",
        "X-Content-Type-Options": "nosniff",
    }

    @web.middleware
    async def check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
        # A foreign page can point its own name at this address (DNS rebinding), but cannot pose as an IP address.
        host = _host(request)
        if not host or (host not in names and not _is_address(host)):
            raise web.HTTPMisdirectedRequest(text="The map is not served under this name. See --map-allowed-hosts.")
        return await handler(request)

    async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)
        # Posts must not outlive their deletion in a cache, nor the page an upgrade.
        response.headers["Cache-Control"] = "no-store" if request.path.startswith("/api/") else "no-cache"

    app.middlewares.append(check_host)
    app.on_response_prepare.append(add_headers)


def _host(request: web.Request) -> str | None:
    try:
        return request.url.host
    except ValueError:
        return None


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host)
    except ValueError:
        return False
    return True
