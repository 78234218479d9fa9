"""The places behind words such as "argentinos" and "Texans", found by matching their stems as prefixes."""

import re
from functools import lru_cache

from placestream.crf.pack import Pack, languages, load_pack
from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.text.fold import fold

_WORD = re.compile(r"(?<![\w@/])[^\W\d_]{4,24}(?![\w/])")  # not in handles or links
_CACHED_WORDS = 8000
# The paper asks that 90% of the word match, which misses most Spanish demonyms ("chilenos"). Instead a known ending
# comes off, and what is left must begin the name.
_SHORTEST_STEM = 3
# The least prominence of the place. Among the 30,000 commonest words, stems of smaller ones were mostly coincidence.
_TOWN_AT_HOME, _TOWN_ABROAD = 5.3, 6.3
_SHORTEST_TOWN_STEM = 4
_ALWAYS_KNOWN = (Kind.CONTINENT, Kind.COUNTRY)


class Demonyms:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._languages = languages()
        self._cached = lru_cache(maxsize=_CACHED_WORDS)(self._place_of)

    def places_in(self, text: str, lang: str) -> list[Entry]:
        """The places whose people or things a text speaks of. A language without a pack gives none."""
        found = (self._cached(word, lang) for word in _WORD.findall(text))
        return list(dict.fromkeys(filter(None, found)))

    def place_of(self, word: str, lang: str) -> Entry | None:
        """The place that one word, in any case and inflection, is the demonym of."""
        return self._cached(word, lang) if _WORD.fullmatch(word) else None

    def _place_of(self, word: str, lang: str) -> Entry | None:
        if lang not in self._languages:
            return None
        pack, word = load_pack(lang), word.lower()
        forms = [word]
        forms += [word[: -len(end)] + plain for end, plain in pack.demonym_inflections.items() if word.endswith(end)]
        keys = list(map(fold, forms))
        if not pack.not_demonyms.isdisjoint(keys):
            return None
        irregular = [pack.irregular_demonyms[key] for key in keys if key in pack.irregular_demonyms]
        places = [entry for name in irregular for entry in self._gazetteer.lookup(name)[:1]] or [
            entry
            for form in forms
            for ending in pack.demonym_endings
            if form.endswith(ending)
            for entry in self._places_with_stem(fold(form.removesuffix(ending)), ending, pack)
        ]
        place = max(places, key=lambda entry: entry.prominence, default=None)
        # "Argentina" and "Filipinas" are inflected like demonyms, but are the names themselves.
        if place is None or any(entry.id == place.id for entry in self._gazetteer.lookup(keys[0])[:1]):
            return None
        return place

    def _places_with_stem(self, stem: str, ending: str, pack: Pack) -> list[Entry]:
        # An ending of one letter ("argentin-o", "Iraq-i") ends countless words, so it needs a country and more stem.
        bare = len(ending) == 1
        if len(stem) < _SHORTEST_STEM + bare:
            return []
        towns_too = not bare and len(stem) >= _SHORTEST_TOWN_STEM
        return [
            entry
            for name in self._gazetteer.speller.starting_with(stem)
            if name[len(stem) :] in pack.name_endings
            for entry in self._gazetteer.lookup(name)[:1]
            if entry.kind in _ALWAYS_KNOWN
            or (
                towns_too
                and entry.prominence >= (_TOWN_AT_HOME if entry.country in pack.home_countries else _TOWN_ABROAD)
            )
        ]
