"""Posts with the languages that count as right for them."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from placestream.language.words import COLUMNS, REST
from placestream.training.corpus import LabelledPost, held_out, read_corpus, read_lines

HELD_OUT_SHARE = 0.5
LANGUAGE_SETS = ("tweetlid", "umass_english", "umsab", "crisislex_machine_labelled")
DISASTER_SETS = {
    "en": ("humaid", "idrisi_re.dev", "wnut17", "covid", "neel2016"),
    "es": ("disasters", "bogota_traffic"),
}
# English words in capitals are far more often a headline than names in a Spanish post, so few copies show the latter.
_FOREIGN_NAMES_EVERY = {"en": 1, "es": 5}
_UNUSABLE_LABELS = {"und", "other", "hi"}  # the "hi" of umsab is often plain English


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    columns: frozenset[int]  # several for a mixed or ambiguous post
    source: int  # the same for a post and its copies
    made_up: bool = False


def tuning_examples(data: Path) -> list[Example]:
    """The half of the data that is not held out, with harder copies of the posts that name places."""
    examples = [
        Example(row["text"], _columns(row["lang"]), number)
        for name in LANGUAGE_SETS
        for number, row in enumerate(read_lines(data / "language" / f"{name}.jsonl"))
        if row["lang"] not in _UNUSABLE_LABELS and not held_out(row["text"], HELD_OUT_SHARE)
    ]
    posts = {
        lang: [
            post
            for name in names
            for post in read_corpus(data / lang / "train" / f"{name}.jsonl")
            if not held_out(post.text, HELD_OUT_SHARE)
        ]
        for lang, names in DISASTER_SETS.items()
    }
    names = {lang: sorted({p.text[s.start : s.end] for p in posts[lang] for s in p.places}) for lang in posts}
    names["es"] += [name for name in names["es"] if " de" in name] * 2  # the names that mislead most
    rng = random.Random(0)
    for lang, foreign in (("en", "es"), ("es", "en")):
        for number, post in enumerate(posts[lang]):
            examples.append(Example(post.text, _columns(lang), number))
            for text in _harder_copies(post, names[foreign] if number % _FOREIGN_NAMES_EVERY[lang] == 0 else [], rng):
                examples.append(Example(text, _columns(lang), number, made_up=True))
    return examples


def _columns(label: str) -> frozenset[int]:
    if label == "not-en":
        return frozenset(range(REST + 1)) - {COLUMNS["en"]}
    return frozenset(COLUMNS.get(lang, REST) for lang in re.split("[+/]", label))


def _harder_copies(post: LabelledPost, foreign_names: list[str], rng: random.Random) -> Iterator[str]:
    """A few words around a place, recased or with foreign names in its stead, and places or hashtags alone."""
    if not post.places:
        return
    place = rng.choice(post.places)
    before = " ".join(post.text[: place.start].split()[-rng.randint(1, 3) :])
    after = " ".join(post.text[place.end :].split()[: rng.randint(1, 3)])
    recase = rng.choice([str.upper, str.title, str.lower, str])
    yield recase(f"{before} {post.text[place.start : place.end]} {after}")
    if foreign_names and any(word.islower() and word.isalpha() for word in f"{before} {after}".split()):
        names = ", ".join(name[0].upper() + name[1:] for name in rng.choices(foreign_names, k=rng.randint(1, 4)))
        yield f"{before[:1].upper()}{before[1:]} {names} {after if rng.random() < 0.5 or not before else ''}"
    yield ", ".join(post.text[place.start : place.end] for place in post.places)
    if hashtags := re.findall(r"#[^\W\d]\w+", post.text):
        yield " ".join(hashtags)
