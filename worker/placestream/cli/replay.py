"""`placestream replay`: dead letters back to the topics they came from."""

import asyncio
import logging
import sys
from typing import TYPE_CHECKING

import click

from placestream.cli.options import with_settings
from placestream.settings.kafka import KafkaSettings

if TYPE_CHECKING:
    from placestream.stream.replay import Replayed


@click.command("replay")
@click.option("--dry-run", is_flag=True, help="List the dead letters that would be sent, and send none.")
@click.option("--from-start", is_flag=True, help="Also take the dead letters that an earlier replay has dealt with.")
@with_settings(KafkaSettings)
def command(settings: KafkaSettings, dry_run: bool, from_start: bool) -> None:
    """Send dead letters back to the topic they came from, each once."""
    from placestream.stream.replay import Replay

    def report(line: str) -> None:
        # The line may quote a record, which must not be able to steer the terminal.
        click.echo("".join(character if character.isprintable() else " " for character in line))

    async def replay() -> Replayed:
        return await Replay(settings, dry_run, report).run(from_start)

    logging.getLogger("aiokafka").setLevel(logging.CRITICAL)
    replayed = asyncio.run(replay())
    total = replayed.by_reason.total()
    reasons = ", ".join(f"{count} {reason}" for reason, count in replayed.by_reason.most_common())
    verb = "Would send" if dry_run else "Sent"
    report(f"{verb} back {total} dead letter{'' if total == 1 else 's'}{f': {reasons}' if reasons else ''}.")
    sys.exit(1 if replayed.problems else 0)
