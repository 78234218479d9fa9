"""Locating the posts of files: what `placestream locate` does."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

from placestream.files.console import Console
from placestream.files.entries import UnreadableFile
from placestream.files.jobs import Outcome
from placestream.files.pipeline import Pipeline
from placestream.files.posts import read_entries
from placestream.files.source import open_source
from placestream.geoparser import Geoparser
from placestream.posts.export import FORMATS
from placestream.settings.locate import LocateSettings


def locate_files(
    paths: Sequence[Path], geoparser: Geoparser, settings: LocateSettings, format_name: str, output: BinaryIO
) -> Counter[str]:
    """Writes a record per post and names on standard error what it could not. Returns the counts of `Outcome`."""
    form = FORMATS[format_name]

    def deliver(outcome: Outcome) -> None:
        if outcome.records:
            output.write((form.between if console.counts["posts"] else b"") + form.between.join(outcome.records))
            output.flush()
        for message in outcome.messages:
            console.say(message)
        console.count(outcome.counts)

    with Console(paths, output.isatty()) as console, Pipeline(geoparser, format_name, settings.lanes, deliver) as jobs:
        output.write(form.head)
        try:
            for path in paths:
                try:
                    with open_source(path, settings.encoding, jobs.flush, console.on_read) as source:
                        for entry in read_entries(source, settings, f"{source.name}:" if len(paths) > 1 else ""):
                            jobs.add(entry)
                except UnreadableFile as error:
                    jobs.flush()
                    deliver(Outcome(messages=[str(error)], counts=Counter(lost=1)))
            jobs.flush()
        finally:
            # What was written before a Ctrl-C is still a whole file.
            output.write(form.tail)
            output.flush()
    return console.counts
