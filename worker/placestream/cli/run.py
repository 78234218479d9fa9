"""`placestream run`: the worker."""

import asyncio
import logging
import os
import signal
import sys

import click

from placestream.cli.options import with_settings
from placestream.errors import PlacestreamError
from placestream.settings.worker import WorkerSettings

log = logging.getLogger(__name__)


@click.command("run")
@with_settings(WorkerSettings)
def command(settings: WorkerSettings) -> None:
    """Read raw posts from Kafka and publish them located."""
    from placestream.stream.logs import configure_logging

    # A container's first process would otherwise ignore SIGTERM while the models load.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    configure_logging(settings.log_level, settings.log_format)
    status = 1
    try:
        from placestream.stream.worker import load_worker, until_signal

        with load_worker(settings) as worker:
            # The loop is never closed. That would wait on aiokafka's tasks, which in an outage do not end.
            asyncio.new_event_loop().run_until_complete(until_signal(worker.run(settings)))
        log.info("stopped", extra={"event": "stopped"})
        status = 0
    except PlacestreamError as error:
        log.critical("%s", error, extra={"event": "fatal"})
    except Exception:
        log.critical(
            "stopped by an unexpected error; nothing unconfirmed was committed", exc_info=True, extra={"event": "fatal"}
        )
    # Likewise a normal exit would wait for a lane's thread, which may be what has hung.
    os._exit(status)
