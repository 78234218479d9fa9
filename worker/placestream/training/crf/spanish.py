"""What the Spanish lexicon and tagger are made from."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from placestream.crf.lexicon import Tag
from placestream.places import Kind
from placestream.text.word_lists import read_list
from placestream.training.corpus import LabelledPost, corpus_file, read_corpus, read_lines, written_span
from placestream.training.crf.invent import Inventor, plain
from placestream.training.crf.lexicon import make_lexicon
from placestream.training.crf.spanish_names import SpanishNames
from placestream.training.english.examples import Example, Mark, as_example

_RELABELLED = Path(__file__).with_name("words") / "relabelled.txt"
_EAGLES = {"n": Tag.NOUN, "a": Tag.ADJECTIVE, "v": Tag.VERB, "r": Tag.ADVERB, "d": Tag.DETERMINER, "s": Tag.PREPOSITION}
_EAGLES |= dict.fromkeys("cpi", Tag.FUNCTION)
# Amounts, chosen by cross-validation.
LABELLED_WEIGHT = 3
SWAPPED_COPIES = 2  # of each labelled post with a place
TEMPLATE_POSTS = 5000
NEWS_SENTENCES = 700  # from each news corpus; they teach people and organisations
_LONGEST_SENTENCE = 220
_SPACED_MARK = re.compile(r" (?=[,.:;)])|(?<=\() ")
_CAPITALISED = re.compile(r"[A-ZÁÉÍÓÚ]\w+(?: (?:del? |de l[ao]s? )?[A-ZÁÉÍÓÚ]\w+)*")


def make_spanish_lexicon(data: Path, path: Path) -> None:
    """From general corpora only, so that it knows nothing of any one disaster."""
    names = ("ancora", "conll2002", "mxnews", "xlime")
    posts = (post for name in names for post in read_corpus(corpus_file(data, "es", name)))
    make_lexicon(("es", "ca", "pt", "en"), posts, _tagged_words(data), path)


def _tagged_words(data: Path) -> Iterator[tuple[str, Tag]]:
    for row in read_lines(corpus_file(data, "es", "ancora")):
        for start, end, eagles in row["pos"]:
            if tag := Tag.PROPER if eagles.startswith("np") else _EAGLES.get(eagles[0]):
                yield row["text"][start:end], tag


def disaster_posts(data: Path) -> list[LabelledPost]:
    return read_corpus(corpus_file(data, "es", "disasters"))


def hard_posts(data: Path) -> list[LabelledPost]:
    """The unlabelled posts that words/relabelled.txt gives places for. Those the data folder lacks are passed over."""
    labels = {(name, post): spans for name, post, *spans in map(str.split, read_list(_RELABELLED))}
    return [
        LabelledPost(row["text"], tuple(map(written_span, labels[path.stem, row["id"]])), row.get("event"))
        for path in sorted((data / "es" / "unlabelled").glob("*.jsonl"))
        for row in read_lines(path)
        if (path.stem, row["id"]) in labels
    ]


def spanish_examples(posts: list[LabelledPost], names: SpanishNames, data: Path, rng: random.Random) -> list[Example]:
    """The labelled disaster posts, altered copies of them, template posts and a sample of news."""
    inventor = Inventor(names, rng)
    labelled = [as_example(post, Kind.OTHER) for post in posts]
    made = [inventor.with_other_names(post) for post in labelled if post.marks for _ in range(SWAPPED_COPIES)]
    made += [inventor.from_template() for _ in range(TEMPLATE_POSTS)]
    made += _news(data, names, rng)
    return [
        *labelled * LABELLED_WEIGHT,
        *map(as_plain, labelled),
        *(inventor.carelessly_typed(inventor.with_slips(post)) for post in made),
    ]


def as_plain(example: Example) -> Example:
    return Example(plain(example.text), example.marks)


def _news(data: Path, names: SpanishNames, rng: random.Random) -> list[Example]:
    """These corpora call a country that acts an organisation, and leave "calle" off a street's name. So unmarked famous
    places are in doubt, as are marked ones that may be a street or building."""
    examples = []
    for corpus in ("conll2002", "mxnews"):
        short = [post for post in read_corpus(corpus_file(data, "es", corpus)) if len(post.text) <= _LONGEST_SENTENCE]
        for post in rng.sample(short, min(NEWS_SENTENCES, len(short))):
            marks = [
                Mark(span.start, span.end, Kind.OTHER, 1.0 if names.is_toponym(post.text, span) else None)
                for span in post.places
            ]
            marks += [
                Mark(*found.span(), place=None)
                for found in _CAPITALISED.finditer(post.text)
                if names.holds_place(found[0]) and not any(mark.overlaps(*found.span()) for mark in marks)
            ]
            example = Example(post.text, tuple(sorted(marks, key=lambda mark: mark.start)))
            examples.append(example.edited((*found.span(), "") for found in _SPACED_MARK.finditer(post.text)))
    return examples
