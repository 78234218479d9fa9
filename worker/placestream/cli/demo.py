"""`placestream demo`: the whole path on sample posts, with nothing else to install."""

import click

from placestream.cli.options import with_settings
from placestream.settings.demo import DemoSettings


@click.command("demo")
@click.option("--once", is_flag=True, help="Exit when the sample posts are through, in place of keeping the map up.")
@with_settings(DemoSettings)
def command(settings: DemoSettings, once: bool) -> None:
    """Run the worker on sample posts, with an in-memory Kafka and a live map."""
    from placestream.stream.demo import run_demo
    from placestream.stream.logs import configure_logging

    configure_logging("error", "text")
    run_demo(settings, once)
