"""The labelled English corpora, brought to one convention. Labels that a corpus gets wrong are masked."""

import random
import re
from dataclasses import replace
from pathlib import Path

from placestream.places import Kind
from placestream.training.corpus import LabelledPost, Span, corpus_file, held_out, read_corpus
from placestream.training.english.examples import Convention, Example, Mark
from placestream.training.english.words import WORDS

# Share of each corpus kept out of all training. humaid is small and is the measure of disaster posts.
DEVELOPMENT_SHARE = {"humaid": 0.35, "covid": 0.15, "neel2016": 0.2, "msm2013": 0.2, "wnut16": 0.15, "harveyner": 0.1}
# Posts taken from each, and how many times. IDRISI is large and repetitive; humaid and covid follow our convention.
_TAKEN = {
    "humaid": (1000, 2),
    "covid": (1000, 2),
    "idrisi_re": (4500, 1),
    "neel2016": (2200, 1),
    "msm2013": (1400, 1),
    "wnut16": (2400, 1),
    "wnut17": (2200, 1),
    "harveyner": (1100, 1),
}
_CONVENTIONS = {
    **dict.fromkeys(("humaid", "covid"), Convention.PLACES),
    **dict.fromkeys(("neel2016", "msm2013", "wnut16", "wnut17"), Convention.ENTITIES),
    **dict.fromkeys(("idrisi_re", "harveyner"), Convention.CRISIS),
}

_KINDS = {
    "Continent": Kind.CONTINENT,
    "Country": Kind.COUNTRY,
    "State": Kind.STATE,
    "County": Kind.COUNTY,
    "District": Kind.COUNTY,
    "City/town": Kind.CITY,
    "Neighborhood": Kind.NEIGHBOURHOOD,
    "Road/street": Kind.STREET,
    "ROAD": Kind.STREET,
    "Human-made Point-of-Interest": Kind.BUILDING,
    "facility": Kind.BUILDING,
    "Natural Point-of-Interest": Kind.NATURAL,
    "RIVER": Kind.NATURAL,
}
_DEMONYMS = {word.lower() for word in WORDS["demonym"]}
_PLACE_WORDS = "|".join(
    {word for section in WORDS if section.endswith("_word") and section != "storm_word" for word in WORDS[section]}
    | {"Rd", "St", "Ave", "Blvd", "Hwy", "School", "Coast"}
)
_HASHTAG = re.compile(r"#\w+")
_LOOKS_LIKE_PLACE = re.compile(rf"(?:[A-Z]\w+ )+(?:{_PLACE_WORDS})\b|\b(?:in|at|near|on|from) (?:[A-Z]\w+ ?)+")
_CAPITALISED_OR_NUMBER = re.compile(r"#\w+|(?<![@\w/])[A-Z\d][\w-]*")
_SEVERAL_PLACES = re.compile(r"(?i)[,/&@;(]|\s-|\b(and|at|near|between|in|on|to|from|off|\w+bound|\d{5}|tx|houston)\b")
_UNMARKED_TAIL = re.compile(r"(?i) (county|district|parish|province|city|river|islands?)\b")
_UNMARKED_HEAD = re.compile(r"\b(?:(?:North|South|East|West)(?:east|west)?(?:ern)?|Central|[NS][EW]) $")
_STORM_BEFORE = re.compile(r"(?i)(hurricane|storm|cyclone) ?#?$")
_LEAD = re.compile(r"(?:#|[Tt]he |(?:town|city|island|state) of )*")
_LEFT_TOKENISED = 0.2  # some feeds space out their punctuation too
# How the tokenised corpora differ from posts as typed.
_UNDO_TOKENISING = [
    (re.compile(pattern), typed)
    for pattern, typed in [
        (r"& amp ;|&amp;", "&"),
        (r"(?<=#) |(?<=RT @) |(?<=\w) (?=' \w)|(?<=\w ') (?=\w)", ""),
        (r" (?=[,.!?:;)]( |$)|'s\b|n't\b|'m\b|'re\b|'ll\b|'ve\b)", ""),
        (r"(\b_ )?_Mention_", "@user"),
        (r"_URL_", "http://t.co/a"),
        (r" ?_HASHTAG_", ""),
        (r"-LRB- ?", "("),
        (r" ?-RRB-", ")"),
        (r"``|''", '"'),
        (r"<NEWLINE>", "\n"),
    ]
]


def development_posts(data: Path) -> dict[str, list[LabelledPost]]:
    """The posts kept out of training, with their labels as published."""
    return {
        name: [post for post in read_corpus(corpus_file(data, "en", name)) if held_out(post.text, share)]
        for name, share in DEVELOPMENT_SHARE.items()
    }


def likeness(text: str) -> str:
    """Equal for a post and its reposts or near copies."""
    return "".join(re.findall(r"[a-z]+", re.sub(r"^rt\b|https?:\S+|@ ?\w+", "", text.lower())))[:50]


def development_likenesses(data: Path) -> set[str]:
    return {likeness(post.text) for posts in development_posts(data).values() for post in posts}


def training_examples(data: Path, rng: random.Random) -> list[Example]:
    """A balanced sample of the labelled posts. None is, or is a copy of, a development post."""
    seen = development_likenesses(data)
    examples = []
    for name, (most, times) in _TAKEN.items():
        posts = []
        for post in read_corpus(corpus_file(data, "en", name)):
            if (key := likeness(post.text)) not in seen and not _has_slipped(post):
                seen.add(key)
                posts.append(post)
        # Posts that name a place come first, except in IDRISI, where nearly all do.
        posts.sort(key=lambda post: rng.random() + (not post.places and name != "idrisi_re"))
        examples += [_harmonised(post, name) for post in posts[:most] * times]
    return examples


def _has_slipped(post: LabelledPost) -> bool:
    """Whether a span starts inside a word, as some of NEEL's do after an escaped character."""
    return any(re.search(r"(?<![#\w])[^\W\d_]+$", post.text[: span.start]) for span in post.places)


def _harmonised(post: LabelledPost, corpus: str) -> Example:
    marks: list[Mark] = []
    for span in sorted(post.places, key=lambda span: span.start):
        if not marks or span.start >= marks[-1].end:
            marks.append(_mark(post.text, span, marks[-1].end if marks else 0))
    example = Example(post.text, tuple(mark for mark in marks if mark.start < mark.end), None, _CONVENTIONS[corpus])
    example = as_typed(example, corpus)
    if example.convention is not Convention.PLACES:
        example = masked(example, _HASHTAG)
    if corpus == "idrisi_re":
        example = masked(example, _LOOKS_LIKE_PLACE)
    if corpus == "harveyner":
        example = masked(example, _CAPITALISED_OR_NUMBER)
    return example


def as_typed(example: Example, corpus: str) -> Example:
    """With the blanks and placeholders that a tokenised corpus put in taken out again."""
    tokenised = corpus.startswith(("wnut", "harveyner", "neel", "hurricaneemo"))
    if corpus == "msm2013" or (tokenised and not held_out(example.text[::-1], _LEFT_TOKENISED)):
        for pattern, typed in _UNDO_TOKENISING:
            example = example.edited((*found.span(), typed) for found in pattern.finditer(example.text))
    return example


def _mark(text: str, span: Span, unmarked_from: int) -> Mark:
    lead = _LEAD.match(text, span.start, span.end)
    start = lead.end() if lead else span.start
    name = text[start : span.end].rstrip(" .")
    end = start + len(name)
    if name.lower() in _DEMONYMS or _STORM_BEFORE.search(text[:start]):
        return Mark(start, end, place=0.0)
    if tail := _UNMARKED_TAIL.match(text, end):
        return Mark(start, tail.end(), place=None)
    if head := _UNMARKED_HEAD.search(text, unmarked_from, start):
        return Mark(head.start(), end, place=None)
    if " " in name and _SEVERAL_PLACES.search(name):
        return Mark(start, end, place=None)
    return Mark(start, end, _KINDS.get(span.kind or ""))


def masked(example: Example, doubtful: re.Pattern[str]) -> Example:
    """With what matches the pattern marked as unknown, unless the corpus marked some of it."""
    unknown = [
        Mark(*found.span(), place=None)
        for found in doubtful.finditer(example.text)
        if not any(mark.overlaps(*found.span()) for mark in example.marks)
    ]
    return replace(example, marks=tuple(sorted([*example.marks, *unknown], key=lambda mark: mark.start)))
