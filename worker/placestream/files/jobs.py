"""The unit of work of `locate`: entries in, encoded records out. It is all that crosses to and from a lane."""

from collections import Counter
from dataclasses import dataclass, field

from placestream.files.entries import Entry, Problem
from placestream.geoparser import Geoparser, batched
from placestream.lanes.isolation import Failure, locate_each
from placestream.posts.export import FORMATS
from placestream.posts.post import Post, UnreadableRecord
from placestream.posts.reader import read_record


@dataclass(slots=True)
class Outcome:
    records: list[bytes] = field(default_factory=list)
    messages: list[str] = field(default_factory=list)
    # posts (written), placed (of those), outside (the area), skipped (notices and deletions), lost
    counts: Counter[str] = field(default_factory=Counter)

    def report(self, entry: Entry, problem: Problem) -> None:
        self.messages.append(entry.say(problem.cause))
        self.counts["lost"] += problem.lost


def run_job(geoparser: Geoparser, entries: list[Entry], format_name: str) -> Outcome:
    outcome, encode = Outcome(), FORMATS[format_name].encode
    posts = [(entry, post) for entry in entries for post in _posts(entry, geoparser, outcome)]
    # One entry can be a page of hundreds.
    results = (result for batch in batched(post for _, post in posts) for result in locate_each(geoparser, batch))
    for (entry, post), result in zip(posts, results, strict=True):
        if isinstance(result, Failure):
            outcome.report(entry, Problem(f"post {post.id!r} failed: {result.where}: {result.message!r:.200}"))
        elif geoparser.resolver.admits(result.location):
            outcome.records.append(encode(result.to_record()))
            outcome.counts["placed"] += result.location is not None
        else:
            outcome.counts["outside"] += 1
    outcome.counts["posts"] = len(outcome.records)
    return outcome


def _posts(entry: Entry, geoparser: Geoparser, outcome: Outcome) -> list[Post]:
    content = entry.content
    if isinstance(content, Post):
        return [content]
    if isinstance(content, Problem):
        outcome.report(entry, content)
        return []
    try:
        items = read_record(content, geoparser.settings, entry.fallback_id)
    except UnreadableRecord as error:
        outcome.report(entry, Problem(str(error)))
        return []
    posts = [item for item in items if isinstance(item, Post)]
    outcome.counts["skipped"] += len(items) - len(posts)
    return posts
