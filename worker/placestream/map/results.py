"""Filling the window from files that `placestream locate` wrote."""

from collections.abc import Callable, Sequence
from pathlib import Path

import ujson

from placestream.errors import PlacestreamError
from placestream.files.source import Source, open_source
from placestream.map.feed import Feed
from placestream.map.story import NotARecord, Story, read_story
from placestream.map.window import Window
from placestream.posts.located import to_json

# Above the largest record that `locate` reads, which --keep-original copies into its result.
LONGEST_LINE = 32 * 1024 * 1024
# A file with this many bad lines and no good one is something else, and is refused without reading on.
BAD_LINES_TO_REFUSE = 20


def open_results(paths: Sequence[Path], size: int, say: Callable[[str], None]) -> Feed:
    """Lines that cannot be read are named through `say`, and counted on the page."""
    feed = Feed(size, ", ".join(path.name for path in paths))
    for path in paths:
        with open_source(path) as source:
            _read(source, feed, say)
    # A file says nothing of the time before its first post, so places are not rising against that silence.
    first = min((story.time for story in feed.window.stories.values() if story.time), default=0.0)
    feed.window.complete_since = max(feed.window.complete_since, first)
    if made_way := feed.window.made_way:
        say(f"The map holds the last {size:,} posts and leaves out {made_way:,} before them. See --map-window.")
    return feed


def _read(source: Source, feed: Feed, say: Callable[[str], None]) -> None:
    problems: list[str] = []
    is_result, earlier = False, feed.window.changes
    for number, line in enumerate(source.lines(LONGEST_LINE), 1):
        if line.isspace():
            continue
        try:
            feed.window.add(*_story(line, source.name, feed.window, earlier))
            is_result = True
        except NotARecord as error:
            feed.unreadable += 1
            problems.append(f"{source.name}, line {number}: {error}")
        if is_result:
            while problems:
                say(problems.pop(0))
        elif len(problems) == BAD_LINES_TO_REFUSE:
            break
    if problems:
        raise PlacestreamError(
            f"{problems[0]}. The map opens the UTF-8 JSON Lines that `placestream locate POSTS -o FILE.jsonl` writes."
        )


def _story(line: str, file: str, window: Window, earlier: int) -> tuple[str, Story | None]:
    """Ids may be line numbers, so one that an earlier file gave to another text gets this file's name before it."""
    post_id, story = read_story(line.encode(errors="surrogateescape"), now=None)
    held = window.stories.get(post_id)
    if story and not story.seen_original:
        renamed = {"repost_of": f"{file}:{story.id}"} if f"{file}:{story.id}" in window.stories else {}
    else:
        clash = held and held.seen_original and held.arrival <= earlier and _text(held.record) != _text(line)
        renamed = {"id": f"{file}:{post_id}"} if clash else {}
    return read_story(to_json(ujson.loads(line) | renamed), now=None) if renamed else (post_id, story)


def _text(record: str | bytes) -> object:
    return ujson.loads(record)["text"]
