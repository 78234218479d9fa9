"""The gazetteer keys that a mention may stand for, when its own is no name or only an obscure one."""

from collections.abc import Iterator
from typing import NamedTuple

from rapidfuzz.distance import OSA

from placestream.gazetteer.alternates import zipf as word_zipf
from placestream.gazetteer.entry import Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.resolve import words
from placestream.resolve.relations import is_minor
from placestream.resolve.rivers import river_names
from placestream.resolve.transliteration import transliterations
from placestream.resolve.weights import Evidence
from placestream.text.tokens import name_key


class Spelling(NamedTuple):
    key: str
    evidence: Evidence
    kinds: frozenset[Kind] | None = None  # those that a word taken off the name allows
    side: str = ""  # the compass point that was taken off: "SE"
    small: bool = False  # a word such as "village" was taken off


# A name borne by a place of 10,000 people is taken as it stands: "South Bend" is no part of Bend.
_ESTABLISHED_PROMINENCE = 4.0
_MOST_TRIMS = 3  # "the | greater | Houston | area"
_LONGEST_AFFIX_WORDS = 2
_SHORTEST_POSSESSOR = 4  # letters; a shorter word with an s is seldom a name with one
_SHORTEST_PART = 4  # letters, of either half of a hashtag
_LONGEST_RUN_TOGETHER = 32  # letters; with the gazetteer's prefixes it bounds the search for blanks
# More edits turn a name into too many others, and a commoner word is what the author meant to write.
_LETTERS_PER_EDIT, _ORDINARY_ZIPF = 4, 3.0
_MOST_CORRECTIONS = 3
_SHORTEST_TRANSLITERATION, _RARE_ZIPF = 6, 2.0
_SLIP_RARER_BY = 1.0  # Zipf points; even "Carribean" is more than that below "Caribbean"
_MOST_EXCESS = 2.0  # so that "Sierra Leon" is still the country
NATURAL = frozenset({Kind.NATURAL})
_BY_A_PLACE = frozenset({Kind.NATURAL, Kind.CITY})  # what words such as "beach" and "bay" allow
_UNTELLING = words.GENERIC | words.FILLERS


class Spellings:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer

    def of(self, key: str, zipf: float) -> list[Spelling]:
        """Those that are names, surest first. `zipf` is how common the key is as a word."""
        found: list[Spelling] = []
        tier = [Spelling(key, {})]
        for _ in range(_MOST_TRIMS + 1):
            found += [spelling._replace(key=name) for spelling in tier for name in self._names(spelling.key)]
            if any(self.established(spelling.key) for spelling in found):
                break
            if found:
                uncut = "is a minor name uncut" if self._all_minor(found) else "is a name uncut"
                tier = [spelling._replace(evidence={**spelling.evidence, uncut: 1}) for spelling in tier]
            tier = [shorter for spelling in tier for shorter in _trimmed(spelling)]
            if found:  # "Mexico Beach" and "Orange Township" are places of their own, however small
                tier = [
                    spelling
                    for spelling in tier
                    if not spelling.small and not _BY_A_PLACE.issubset(spelling.kinds or ())
                ]
        if not found:
            found = self._transliterated(key)
        if self._all_minor(found):
            # Corrections come before topics, as "Ukrain" is not rain in the UK.
            found += self._parted(key) or self._features(key, zipf) or self._corrected(key, zipf) or self._tagged(key)
            found = found or self._corrected_divisions(key)
        elif found[0].key == key and not self.established(key):
            found += self._as_its_bearer_spells_it(key)
        return found + self._counties(key, zipf) + self._in_full(key) + self._rivers(key)

    def of_building(self, key: str) -> list[Spelling]:
        """For a street or building, whose words are all its name but for an article and the like of "campus"."""
        article, _, rest = key.partition(" ")
        bare = [Spelling(rest, {"without its article": 1})] if article in words.ARTICLES and " " in rest else []
        whole = [Spelling(key, {}), *bare]
        whole += [spelling._replace(key=head) for spelling in whole if (head := _without_grounds(spelling.key))]
        return whole[:1] + [spelling._replace(key=name) for spelling in whole for name in self._names(spelling.key)]

    def _counties(self, key: str, zipf: float) -> list[Spelling]:
        """The "Martin" of "Brevard and Martin counties". The gazetteer has it bare only if it is no common word."""
        names = (f"{key} county", f"{key} parish") if zipf >= _ORDINARY_ZIPF else ()
        return [Spelling(name, {"county without the word": 1}) for name in names if self._gazetteer.lookup(name)]

    def _in_full(self, key: str) -> list[Spelling]:
        """Those who live near Santiago de Compostela or Walton-on-Thames leave out what tells it from its namesakes."""
        if key in _UNTELLING or not self._gazetteer.lookup(key):
            return []
        names = self._gazetteer.speller.starting_with(f"{key} ")
        return [
            Spelling(name, {"the start of its name": 1}, frozenset({Kind.CITY}))
            for name in names
            if name[len(key) :].startswith(words.BEFORE_AN_EPITHET) and self.established(name)
        ]

    def _rivers(self, key: str) -> list[Spelling]:
        """A river also goes without the word where a state or town shares its name: "el Paraná", "the Missouri"."""
        return [Spelling(name, {"river without the word": 1}, NATURAL) for name in river_names(self._gazetteer, key)]

    def _features(self, key: str, zipf: float) -> list[Spelling]:
        """A river, lake or range by the rare word of its name alone: "Skeena", "Wakatipu"."""
        names = [pattern.format(key) for pattern in words.FEATURE_NAMES] if zipf < _ORDINARY_ZIPF else []
        return [
            Spelling(name, {"feature without the word": 1}, NATURAL)
            for name in names
            if self.established(name) and self._gazetteer.lookup(name)[0].kind is Kind.NATURAL
        ]

    def _transliterated(self, key: str) -> list[Spelling]:
        """A village's name from another script has no one spelling, and the speller knows only larger places."""
        whole = Spelling(key, {})
        return [
            spelling._replace(key=other, evidence={**spelling.evidence, "another transliteration": 1})
            for spelling in (whole, *_trimmed(whole))
            if len(spelling.key) >= _SHORTEST_TRANSLITERATION and spelling.key.isalpha()
            if word_zipf(spelling.key) < _RARE_ZIPF
            for other in transliterations(spelling.key)
            if self._gazetteer.lookup(other)
        ]

    def established(self, key: str) -> bool:
        entries = self._gazetteer.lookup(key)
        return bool(entries) and entries[0].prominence >= _ESTABLISHED_PROMINENCE

    def _all_minor(self, spellings: list[Spelling]) -> bool:
        return all(is_minor(self._gazetteer.lookup(spelling.key)[0]) for spelling in spellings)

    def _names(self, key: str) -> list[str]:
        """The key itself, and what it is with a short form written out or its blanks put right."""
        if self.established(key):
            return [key]
        if " " in key:
            padded = f" {key} "
            others = [padded.replace(f" {a} ", f" {b} ").strip() for a, b in words.SHORT_FORMS if f" {a} " in padded]
            others += [key.replace(" ", ""), key.replace(" , ", " "), key.replace(" s ", "s "), *_reworded(key)]
        else:
            others = list(self._with_blanks("", key)) if len(key) <= _LONGEST_RUN_TOGETHER else []
        return [name for name in dict.fromkeys((key, *others)) if self._gazetteer.lookup(name)]

    def _with_blanks(self, done: str, rest: str) -> Iterator[str]:
        for cut in range(1, len(rest) - 1):
            if self._gazetteer.store.begins_a_key(head := f"{done}{rest[:cut]} "):
                yield head + rest[cut:]
                yield from self._with_blanks(head, rest[cut:])

    def _parted(self, key: str) -> list[Spelling]:
        """A hashtag that holds a part or the kind of its place: "southbuffalo", "bornostate"."""
        cuts = range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 1) if key.isalpha() else ()
        for head, tail in ((key[:cut], key[cut:]) for cut in cuts):
            if (head in words.PARTS_BEFORE and self.established(tail)) or (
                (tail in words.PARTS_AFTER or tail in words.KIND_WORDS) and self.established(head)
            ):
                return [
                    spelling for spelling in _trimmed(Spelling(f"{head} {tail}", {})) if self.established(spelling.key)
                ]
        return []

    def _tagged(self, key: str) -> list[Spelling]:
        """The place of a hashtag that was left whole: "cowx", "qldfloods", "chennairains"."""
        heads = (key.removesuffix(topic).rstrip() for topic in words.TOPICS if key.endswith(topic))
        names = (name for head in heads if head for name in self._names(head))
        return [Spelling(name, {"before a topic": 1}) for name in names if self.established(name)][:1]

    def _as_its_bearer_spells_it(self, key: str) -> list[Spelling]:
        """GeoNames lists "Baltimor" for the village in Ohio, which is no reason to pass over the city."""
        bearer = self._gazetteer.lookup(key)[0]
        name = name_key(bearer.name)
        slip = bearer.form is Form.ALTERNATE and OSA.distance(key, name) == 1
        return [_correction(key, name, 1)] if slip and self.established(name) else []

    def _corrected(self, key: str, zipf: float) -> list[Spelling]:
        most_edits = (_telling_letters(key) - 1) // _LETTERS_PER_EDIT if zipf < _ORDINARY_ZIPF else 0
        if min(map(word_zipf, key.split(" "))) >= _ORDINARY_ZIPF:  # "Little Rose" is not Little Rock
            most_edits = min(most_edits, 1)
        return [
            _correction(key, name, edits)
            for name, _, edits in self._gazetteer.speller.nearly(key)[:_MOST_CORRECTIONS]
            if not edits or (edits <= most_edits and name[0] == key[0])
        ]

    def _corrected_divisions(self, key: str) -> list[Spelling]:
        """The gazetteer has "Sheffield" and no "Sheffield City" for "Sheffeld city" to resemble."""
        return [
            correction._replace(kinds=bare.kinds, small=bare.small)
            for bare in _trimmed(Spelling(key, {}))
            if bare.kinds and Kind.NATURAL not in bare.kinds
            for correction in self._corrected(bare.key, word_zipf(bare.key))
        ]


def _telling_letters(key: str) -> int:
    """ "River Beam" is far from "River Cam", and "El Cuatro" from "El Cairo", however much of them is alike."""
    return len(" ".join(word for word in key.split(" ") if word not in _UNTELLING) or key)


def _correction(key: str, name: str, edits: int) -> Spelling:
    evidence = {"misspelled": edits, "share of letters wrong": edits / _telling_letters(key)}
    # A slip is much rarer than the right spelling. "Xingu" is as common as "Xinyu", so it is a name of its own.
    typed, meant = set(key.split(" ")), set(name.split(" "))
    typed_zipf = min(map(word_zipf, typed - meant), default=0.0)
    meant_zipf = min(map(word_zipf, meant - typed), default=0.0) if len(typed) == len(meant) else 0.0
    if edits and typed_zipf and (excess := typed_zipf - meant_zipf + _SLIP_RARER_BY) > 0:
        evidence["too common for a slip"] = min(excess, _MOST_EXCESS)
    return Spelling(name, evidence)


def _reworded(key: str) -> Iterator[str]:
    """As "Sydney University" is the University of Sydney, and "Banff park" is Banff National Park."""
    for before, after, pattern in words.REWORDINGS:
        if key.startswith(before) and key.endswith(after):
            yield pattern.format(key.removeprefix(before).removesuffix(after))


def _without_grounds(key: str) -> str:
    head, _, last = key.rpartition(" ")
    return head if last in words.GROUNDS else ""


def _trimmed(spelling: Spelling) -> Iterator[Spelling]:
    """The name less one word or phrase at either end that gives a part or the kind of the place."""
    name = spelling.key.split(" ")
    if spelling.key.endswith("s") and len(name[-1]) > _SHORTEST_POSSESSOR and not spelling.kinds:
        evidence = {**spelling.evidence, "without its s": 1}  # "Mexicos earthquake"
        yield spelling._replace(key=spelling.key[:-1], evidence=evidence)
    if head := _without_grounds(spelling.key):
        yield spelling._replace(key=head)
    for size in range(1, min(_LONGEST_AFFIX_WORDS, len(name) - 1) + 1):
        for affix, rests, parts in (
            (" ".join(name[:size]), _unlinked(name[size:]), words.PARTS_BEFORE),
            (" ".join(name[-size:]), [" ".join(name[:-size])], words.PARTS_AFTER),
        ):
            if affix in parts:
                evidence = {**spelling.evidence, "without its article" if affix in words.ARTICLES else "part of": 1}
                possessive = affix == "s" and parts is words.PARTS_AFTER  # "Mexico's" is not its south
                side = spelling.side + ("" if possessive else words.SIDES.get(affix, ""))
                yield from (spelling._replace(key=rest, evidence=evidence, side=side) for rest in rests)
            elif affix in words.KIND_WORDS and not spelling.kinds:
                kinds, small = words.KIND_WORDS[affix], affix in words.SMALL
                yield from (spelling._replace(key=rest, kinds=kinds, small=small) for rest in rests)


def _unlinked(name: list[str]) -> list[str]:
    """ "de la Araucanía" gives itself, "la Araucanía" and "Araucanía"."""
    return [" ".join(name[cut:]) for cut in range(len(name)) if not cut or " ".join(name[:cut]) in words.LINKS]
