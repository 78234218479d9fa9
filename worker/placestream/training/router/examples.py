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
# Whose names go into the copies of each post in turn. Spanish names stand as often in Spanish copies as in English
# ones, so that the words around them decide. English words in capitals are far more often a headline than names.
_NAME_POOLS = {"en": [["es"], ["en"], ["es"]], "es": [["es", "es", "es"], ["es", "es", "en"]]}
# A name and one word, as in a search or a headline. The word decides, whatever language the name is in.
_HEADLINES = {
    "en": "{} earthquake|{} eruption|{} shooting|{} floods|{} wildfire|{} landslide|{} blackout|{} update|{} storm",
    "es": "Terremoto {}|Erupción {}|Tiroteo {}|Inundaciones {}|Incendio {}|Derrumbe {}|Apagón {}|Sismo {}|Lluvias {}",
}
_HEADLINES_A_LANGUAGE = 600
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
    for lang, pools in _NAME_POOLS.items():
        for number, post in enumerate(posts[lang]):
            examples.append(Example(post.text, _columns(lang), number))
            for text in _harder_copies(post, [names[pool] for pool in pools[number % len(pools)]], rng):
                examples.append(Example(text, _columns(lang), number, made_up=True))
    for lang, headlines in _HEADLINES.items():
        for number in range(_HEADLINES_A_LANGUAGE):
            text = rng.choice(headlines.split("|")).format(rng.choice(names["es" if number % 3 else "en"]).title())
            examples.append(Example(rng.choice([text, text, text.upper()]), _columns(lang), number, made_up=True))
    return examples


def _columns(label: str) -> frozenset[int]:
    if label == "not-en":
        return frozenset(range(REST + 1)) - {COLUMNS["en"]}
    return frozenset(COLUMNS.get(lang, REST) for lang in re.split("[+/]", label))


def _harder_copies(post: LabelledPost, name_pools: list[list[str]], rng: random.Random) -> Iterator[str]:
    """A few words around a place, recased or with other names in its stead, and places or hashtags alone."""
    if not post.places:
        return
    place = rng.choice(post.places)
    before = " ".join(post.text[: place.start].split()[-rng.randint(1, 3) :])
    after = " ".join(post.text[place.end :].split()[: rng.randint(1, 3)])
    around = f"{before} {post.text[place.start : place.end]} {after}"
    yield rng.choice([around.upper(), around.title(), around.lower(), around])
    for pool in name_pools:
        names = rng.choice([", ", " "]).join(n[0].upper() + n[1:] for n in rng.choices(pool, k=rng.randint(1, 3)))
        if _has_plain_word(before):
            yield f"{before[0].upper()}{before[1:]} {names} {rng.choice([after, ''])}"
        if _has_plain_word(after):
            yield f"{names} {after}"
    yield ", ".join(post.text[place.start : place.end] for place in post.places)
    if hashtags := re.findall(r"#[^\W\d]\w+", post.text):
        yield " ".join(hashtags)


def _has_plain_word(text: str) -> bool:
    return any(word.islower() and word.isalpha() for word in text.split())
