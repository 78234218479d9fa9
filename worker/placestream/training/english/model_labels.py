"""The English posts that words/relabelled.txt gives model-labelled places for."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from placestream.text.word_lists import read_list
from placestream.training.corpus import LabelledPost, read_lines, written_span
from placestream.training.english.corpora import as_typed, development_likenesses, likeness, masked
from placestream.training.english.examples import Example, Mark, as_example

_RELABELLED = Path(__file__).with_name("words") / "relabelled.txt"
_SPACED_HASHTAG = re.compile(r"# \w+")  # the labels often pass over the place in a tokenised one: "# HoustonStrong"


def fingerprint(text: str) -> str:
    """Stands for a post in the file, as some corpora have no ids."""
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=5).hexdigest()


def english_texts(data: Path) -> Iterator[tuple[str, str]]:
    """Every English post outside the test sets, with the name of its corpus."""
    for pattern in ("en/train/*.jsonl", "en/unlabelled/*.jsonl", "language/*.jsonl"):
        for path in sorted(data.glob(pattern)):
            yield from ((path.stem, row["text"]) for row in read_lines(path) if row.get("lang", "en") == "en")


def relabelled_posts(data: Path) -> Iterator[tuple[str, LabelledPost]]:
    """Each with the name of its corpus. Those the data folder lacks are passed over."""
    labels = {post: spans for post, *spans in map(str.split, read_list(_RELABELLED))}
    for corpus, text in english_texts(data):
        if (spans := labels.pop(fingerprint(text), None)) is not None:
            yield corpus, LabelledPost(text, tuple(map(written_span, spans)))


def relabelled_examples(data: Path) -> list[Example]:
    """None is, or is a copy of, a development post."""
    kept_out = development_likenesses(data)
    return [
        as_typed(masked(as_example(post), _SPACED_HASHTAG), corpus)
        for corpus, post in relabelled_posts(data)
        if likeness(post.text) not in kept_out
    ]


def unlabelled_examples(data: Path, labelled: list[Example]) -> list[Example]:
    """The other posts, wholly unknown. None is a copy of another, of a labelled one or of a development post."""
    taken = development_likenesses(data) | {likeness(example.text) for example in labelled}
    texts = {likeness(text): as_typed(Example(text), corpus).text for corpus, text in english_texts(data)}
    return [Example(text, (Mark(0, len(text), place=None),)) for key, text in texts.items() if key not in taken]
