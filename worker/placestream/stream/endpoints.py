"""/metrics, /healthz and /readyz. They are served by the event loop, so one that hangs fails the probes too."""

import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Callable

from aiohttp import web
from prometheus_client.aiohttp import make_aiohttp_handler
from yarl import URL

from placestream.errors import PlacestreamError
from placestream.settings.worker import WorkerSettings
from placestream.stream.health import Health
from placestream.stream.metrics import Metrics


@contextlib.asynccontextmanager
async def serve_endpoints(settings: WorkerSettings, metrics: Metrics, health: Health) -> AsyncIterator[str]:
    """Serves until the block ends, and gives the address."""
    application = web.Application()
    application.router.add_get("/metrics", make_aiohttp_handler(metrics.registry))
    application.router.add_get("/healthz", _probe(health.why_not_live))
    application.router.add_get("/readyz", _probe(health.why_not_ready))
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, settings.http_host, settings.http_port).start()
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            raise PlacestreamError(
                f"cannot serve metrics on {settings.http_host}:{settings.http_port}: {cause}. "
                "Choose another with --http-host and --http-port; port 0 picks a free one"
            ) from None
        yield str(URL.build(scheme="http", host=settings.http_host, port=runner.addresses[0][1]))
    finally:
        await runner.cleanup()


def _probe(why_not: Callable[[], str | None]) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def answer(request: web.Request) -> web.Response:
        why = why_not()
        return web.Response(status=503 if why else 200, text=f"{why or 'ok'}\n")

    return answer
