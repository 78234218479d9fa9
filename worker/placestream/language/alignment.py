"""Finding a place of the English translation in the original text."""

from collections.abc import Iterator, Sequence

from rapidfuzz import fuzz

from placestream.gazetteer.index import Gazetteer
from placestream.language.words import NAME_PARTICLES
from placestream.places import Kind
from placestream.text.tokens import JOINER, Tokens, name_key

_SAME_WORD = 72  # of 100: "Italy" is "Italia" at 73, but "China" is not "Chile" at 60
_ENGLISH_PARTICLES = frozenset({"of", "the", "s"})
_MOST_WORDS_BETWEEN = 3  # from one word of a name to the next, as in "Avenida de la Constitución"
_NAMED_BY_TYPE = (Kind.STREET, Kind.BUILDING, Kind.NATURAL)


def original_spans(name: str, kind: Kind, tokens: Tokens, within: range, gazetteer: Gazetteer) -> Iterator[range]:
    """The runs of tokens that the English name may be a translation of, surest first."""
    key = name_key(name)
    positions = [i for i in within if tokens.keys[i] != JOINER]
    words = key.split()
    for at in range(len(positions) - len(words) + 1):
        run = positions[at : at + len(words)]
        if words and [tokens.keys[i] for i in run] == words:
            yield range(run[0], run[-1] + 1)
    yield from _other_names(key, tokens, within, gazetteer)
    yield from _word_by_word([word for word in words if word not in _ENGLISH_PARTICLES], kind, tokens, positions)


def _other_names(key: str, tokens: Tokens, within: range, gazetteer: Gazetteer) -> Iterator[range]:
    """Names of the same place: "Londres" for "London"."""
    places = {entry.id for entry in gazetteer.lookup(key)}
    keys = tokens.keys[within.start : within.stop]
    for hit in sorted(gazetteer.scan(keys), key=lambda hit: hit.first - hit.stop):
        likeliest = gazetteer.lookup(" ".join(filter(None, keys[hit.first : hit.stop])))[:1]
        if any(entry.id in places for entry in likeliest) and tokens.words[within[hit.first]] not in NAME_PARTICLES:
            yield range(within.start + hit.first, within.start + hit.stop)


def _is_same_word(english: str, original: str) -> bool:
    return english[:2] == original[:2] and fuzz.ratio(english, original) >= _SAME_WORD


def _word_by_word(words: list[str], kind: Kind, tokens: Tokens, positions: Sequence[int]) -> Iterator[range]:
    """Words that came through nearly unchanged, in any order: "Hospital de Talca" for "Talca Hospital"."""
    groups: list[dict[str, int]] = []
    for i in positions:
        word = next((word for word in words if _is_same_word(word, tokens.keys[i])), None)
        if word is None:
            continue
        if not groups or word in groups[-1] or i - max(groups[-1].values()) > _MOST_WORDS_BETWEEN:
            groups.append({})
        groups[-1][word] = i
    for group in sorted(groups, key=len, reverse=True):
        missing = len(set(words)) - len(group)
        if missing > len(group):
            return
        first = min(group.values())
        if missing:  # most likely the word for its type, which was translated: "calle" for "Street"
            before = next((i for i in reversed(positions) if i < first and tokens.keys[i] not in NAME_PARTICLES), None)
            if before is not None and tokens.keys[before].isalpha() and kind in _NAMED_BY_TYPE:
                first = before
        yield range(first, max(group.values()) + 1)
