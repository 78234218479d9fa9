"""Serves the page and its files on an address of the user's choice."""

import asyncio
import contextlib
import errno
from collections.abc import AsyncIterator
from pathlib import Path

from aiohttp import web
from yarl import URL

from placestream.errors import PlacestreamError
from placestream.map.api import Api
from placestream.map.feed import Feed, Updates
from placestream.map.guard import guard
from placestream.settings.map import MapSettings

PAGE = Path(__file__).with_name("page")
SHUTDOWN_S = 1.0


def serve_map(settings: MapSettings, updates: Updates, title: str) -> contextlib.AbstractAsyncContextManager[str]:
    """Serves a live map of the updates until the block ends, and gives its address."""
    return serve_feed(settings, Feed(settings.map_window, title, updates))


@contextlib.asynccontextmanager
async def serve_feed(settings: MapSettings, feed: Feed) -> AsyncIterator[str]:
    app = web.Application()
    guard(app, settings)
    app.add_routes(Api(feed, settings).routes())
    app.add_routes([web.get("/", _index), web.static("/page", PAGE)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=SHUTDOWN_S)
    await runner.setup()
    following = asyncio.create_task(feed.follow())
    try:
        yield await _listen(runner, settings)
    finally:
        following.cancel()
        await asyncio.wait([following])
        await runner.cleanup()


async def _index(request: web.Request) -> web.FileResponse:
    return web.FileResponse(PAGE / "index.html")


async def _listen(runner: web.AppRunner, settings: MapSettings) -> str:
    host, port = settings.map_host, settings.map_port
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        if error.errno != errno.EADDRINUSE or "map_port" in settings.model_fields_set:
            raise PlacestreamError(f"the map cannot listen on {host} port {port}: {error.strerror}") from None
        await web.TCPSite(runner, host, 0).start()
    shown = "localhost" if host in ("0.0.0.0", "::") else host
    return str(URL.build(scheme="http", host=shown, port=runner.addresses[0][1], path="/"))
