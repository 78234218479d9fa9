"""Loose keys, under which the many ways of typing a street or building are one.

"N. Charles St" and "North Charles Street" have the same loose key, as do "Avda. Escaleritas" and "Avenida de
Escaleritas". Names are loosened when they are indexed and again when they are looked up, so the index grows by a
few keys a street and not by every combination of spellings.
"""

from collections.abc import Iterator, Sequence
from itertools import compress

from placestream.gazetteer.entry import Form
from placestream.gazetteer.tables import WORDS, read_table, split_list
from placestream.text.tokens import JOINER

# Begins every loose key, which keeps them apart from the plain keys that they share a trie with.
MARK = "\x1f"

_TABLE = list(read_table(WORDS / "street_words.tsv", 3))


def _words(*roles: str) -> frozenset[str]:
    return frozenset(word for role, words, _ in _TABLE if role in roles for word in split_list(words))


_STREET_WORDS, _DIRECTIONS, _TITLES, _ORDINALS = map(_words, ("street", "direction", "title", "ordinal"))
_USUAL = {other: word for _, word, others in _TABLE for other in split_list(others)}
_USUAL |= dict.fromkeys(_words("filler"), JOINER)
_LOOSENED = _ORDINALS | {*_USUAL, JOINER}  # every word that loosening may change or drop
_KIND_WORDS = _words("street", "feature")
# Every spelling of a word that says what a thing is: "rd", "puente", "hospital".
KIND_WORDS = _KIND_WORDS | {other for other, word in _USUAL.items() if word in _KIND_WORDS}
_ANY_SPANISH_STREET = "calle"  # said of avenues and paseos too. An English "Street" and "Road" are different places.
_SPANISH_NAME_WORDS = 3  # from this many on, a person's first name is often dropped: "(José) Mesa y López"


def loosen(keys: Sequence[str]) -> list[str]:
    """Each token's key in its usual spelling, or JOINER if it does not count."""
    words = list(map(_USUAL.get, keys, keys, strict=True))
    for at in compress(range(1, len(keys)), map(str.isdigit, keys)):  # each token after a number
        # The "rd" of "33rd St" goes. That of "Farm 33 Rd" stays, since no street word follows it.
        if keys[at] in _ORDINALS:
            following = next(filter(None, words[at + 1 :]), None)
            if keys[at] not in KIND_WORDS or following in _KIND_WORDS:
                words[at] = JOINER
    return words


def loose_words(key: str) -> list[str]:
    words = key.split(" ")
    return words if _LOOSENED.isdisjoint(words) else list(filter(None, loosen(words)))


def loose_key(words: Sequence[str]) -> str:
    return MARK + " ".join(words)


def without_direction(words: list[str]) -> list[str]:
    """Gives "Charles Street" for "North Charles Street" and "Charles Street NW", but leaves "North Avenue"."""
    if len(words) > 2 and words[0] in _DIRECTIONS:
        return words[1:]
    if len(words) > 2 and words[-1] in _DIRECTIONS:
        return words[:-1]
    return words


def street_forms(words: list[str]) -> Iterator[tuple[list[str], Form]]:
    """A street's loose words, and the shorter ways of saying it."""
    yield words, Form.PRIMARY
    plain = without_direction(words)
    yield plain, Form.ALTERNATE
    if len(plain) < 2:
        return
    if plain[-1] in _STREET_WORDS:
        stems = [plain[:-1], words[:-1]] if words[-1] == plain[-1] else [plain[:-1]]
        yield from ((stem, Form.ALTERNATE) for stem in stems if not stem[-1].isdigit() or len(stem) > 1)
    elif words[0] in _STREET_WORDS and not words[1].isdigit():  # "Carrera 7" is not "Calle 7"
        for stem in _spanish_stems(words[1:]):
            for before in ([], words[:1], [_ANY_SPANISH_STREET]):
                yield [*before, *stem], Form.ALTERNATE


def _spanish_stems(stem: list[str]) -> Iterator[list[str]]:
    yield stem
    if stem[0] in _TITLES and len(stem) > 1:
        yield (stem := stem[1:])
    if len(stem) >= _SPANISH_NAME_WORDS:
        yield stem[1:]
