"""`placestream map`: the live map, of the output topic or of a `locate` result."""

import asyncio
import contextlib
import signal
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from placestream.cli.options import with_settings
from placestream.settings.map import MapCommandSettings

if TYPE_CHECKING:
    from placestream.map.feed import Feed


@click.command("map")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@with_settings(MapCommandSettings)
def command(files: tuple[Path, ...], settings: MapCommandSettings) -> None:
    """Serve a map of the output topic, or of FILES that `placestream locate` wrote; - is standard input."""
    from placestream.gazetteer.index import open_gazetteer
    from placestream.map.results import open_results

    # As a container's first process, the command would otherwise ignore SIGTERM.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with contextlib.suppress(KeyboardInterrupt):
        feed = open_results(files, settings.map_window, partial(click.echo, err=True)) if files else _topic(settings)
        open_gazetteer(settings.gazetteer)  # builds it, or says what is wrong with it, before the page asks for names
        asyncio.run(_serve(settings, feed))


def _topic(settings: MapCommandSettings) -> Feed:
    from placestream.map.feed import Feed
    from placestream.map.window import IDS_PER_STORY
    from placestream.stream.cluster import check_topics, wait_for_topics
    from placestream.stream.follow import follow

    topic = settings.output_topic
    asyncio.run(wait_for_topics(settings, [topic]))
    updates = partial(follow, settings, backlog=settings.map_window * IDS_PER_STORY)
    return Feed(settings.map_window, topic, updates, partial(check_topics, settings, [topic], led=True))


async def _serve(settings: MapCommandSettings, feed: Feed) -> None:
    from placestream.map.server import serve_feed

    async with serve_feed(settings, feed) as url:
        click.echo(f"The map is at {url} (Ctrl-C stops it)")
        await asyncio.Event().wait()
