"""Why labelled places are not resolved right, starting from their true spans.

    python benchmarks/misses.py LABELLED.jsonl

It prints counts and no names, so that it may be run on a test set.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from placestream.evaluation.labelled import Label, LabelledPost, read_labelled
from placestream.gazetteer.index import open_gazetteer
from placestream.places import Kind, Mention
from placestream.posts.post import Post
from placestream.resolve.ballot import Ballot
from placestream.resolve.resolver import Resolver
from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.posts import PostSettings
from placestream.training.resolver.labels import is_met_by, lies_in


def outcome(label: Label, ballots: list[Ballot]) -> str:
    pins = [entry for entry, _ in map(Ballot.pin, ballots) if entry]
    candidates = [entry for ballot in ballots for entry in ballot.reading.entries]
    offered = any(is_met_by(label, entry) for entry in candidates)
    if any(is_met_by(label, pin) for pin in pins):
        return "right"
    if not pins:
        if offered:
            return "abstained, with a right candidate"
        return "abstained, with only wrong candidates" if candidates else "no candidate"
    if any(lies_in(label, pin) for pin in pins):
        return "wrong pin, whose radius covers the label"
    return "wrong pin, with a right candidate" if offered else "wrong pin, with only wrong candidates"


def outcomes(resolver: Resolver, post: LabelledPost, lang: str) -> Iterator[str]:
    labels = sorted((label for label in post.places if not label.doubtful), key=lambda label: label.start)
    mentions = [Mention(label.start + (post.text[label.start] == "#"), label.end, Kind.OTHER, 1.0) for label in labels]
    ballots = [ballot for ballot in resolver.count(Post("", post.text), lang, mentions) if not ballot.hidden]
    for label in labels:
        if label.lat is not None:
            yield outcome(label, [ballot for ballot in ballots if label.start <= ballot.mention.start < label.end])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("labelled", type=Path)
    parser.add_argument("--lang", default="en")
    args = parser.parse_args()
    resolver = Resolver(open_gazetteer(None), GeoparserSettings())
    posts = read_labelled(args.labelled, PostSettings())
    counts = Counter(found for _, post in posts for found in outcomes(resolver, post, args.lang))
    for name, count in sorted(counts.items()):
        print(f"{name:42}{count:6}{count / counts.total():8.3f}")


if __name__ == "__main__":
    main()
