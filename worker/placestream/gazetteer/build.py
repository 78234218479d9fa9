"""Making a gazetteer folder, whole or not at all."""

import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from placestream.errors import PlacestreamError
from placestream.gazetteer import layout
from placestream.gazetteer.entry import MINOR_PROMINENCE
from placestream.gazetteer.index import Gazetteer
from placestream.gazetteer.phrase_writer import write_phrases
from placestream.gazetteer.progress import Steps
from placestream.gazetteer.spelling import write_spelling_index
from placestream.gazetteer.store import Store
from placestream.gazetteer.writer import IndexWriter


@contextmanager
def sole_builder(folder: Path, steps: Steps) -> Iterator[None]:
    """Waits until no other process is building `folder`. The lock goes with its holder, however that ends."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(_beside(folder, "lock"))
        try:
            lock.acquire(blocking=False)
        except Timeout:
            steps.say(f"Waiting for another process to build the gazetteer in {folder}")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        raise PlacestreamError(f"cannot build the gazetteer in {folder}: {error}") from error


@contextmanager
def building(folder: Path, steps: Steps, arguments: Sequence[str] = ()) -> Iterator[IndexWriter]:
    """Gives a writer whose rows become `folder` when the block ends well. Call it within `sole_builder`.

    `arguments` are those of `placestream gazetteer build` that would make it again.
    """
    if strangers := _strangers(folder):
        raise PlacestreamError(f"{folder} holds {strangers[0]}, which is no part of a gazetteer: name another folder")
    draft, old = _beside(folder, "draft"), _beside(folder, "old")
    for leftover in (draft, old):  # of a build that was killed
        shutil.rmtree(leftover, ignore_errors=True)
    draft.mkdir()
    try:
        with IndexWriter(draft) as writer:
            yield writer
            with steps.step("Indexing names"):
                keys, version = writer.finish()
                facts = {"version": version, "entries": writer.entries, "keys": keys, "arguments": list(arguments)}
                _write_manifest(draft, facts)
                write_phrases(Store(draft))
                # The speller keeps only the most prominent names, so it need not be offered millions of minor ones.
                write_spelling_index(Gazetteer(draft).names(MINOR_PROMINENCE), draft)
                _write_manifest(draft, facts)  # now with the phrase and spelling files
        for path in draft.iterdir():  # or a power cut could leave the new name on empty files
            with path.open("rb+") as file:
                os.fsync(file)
        if folder.exists():
            folder.rename(old)
        draft.rename(folder)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _strangers(folder: Path) -> list[str]:
    """The user's own files in a folder, which replacing it would destroy."""
    paths = sorted(folder.iterdir()) if folder.exists() else []
    return [path.name for path in paths if not any(map(path.match, layout.FILES))]


def _write_manifest(folder: Path, facts: dict[str, object]) -> None:
    sizes = {file.name: file.stat().st_size for file in sorted(folder.iterdir()) if file.name != layout.MANIFEST}
    manifest = {"format": layout.FORMAT, **facts, "bytes": sizes}
    (folder / layout.MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def _beside(folder: Path, role: str) -> Path:
    return folder.with_name(f".{folder.name}.{role}")
