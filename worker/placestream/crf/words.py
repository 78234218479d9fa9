"""Everything about a word that does not depend on its neighbours, worked out once and cached."""

import re
from dataclasses import dataclass
from functools import lru_cache
from sys import intern

from placestream.crf.lexicon import Lexeme, Lexicon, Tag, Usage
from placestream.crf.names import Name, Names
from placestream.crf.pack import Pack
from placestream.text.tokens import HANDLE, HASH, JOINER, LINK

_CACHED_WORDS = 12_000  # about 10 MB with their contexts
_LONGEST_WORD = 40  # the rest of a longer one is not looked at, which bounds the cache in bytes
_COMMON_ZIPF = 4.5  # a word this frequent is ordinary even if no dictionary has it: "jaja", "xq"
_FUNCTION_ZIPF = 5.0  # rarer words have such tags from set phrases only: "merced a"
_CONTEXT_ZIPF = 3.8  # a rarer word recurs too seldom for its lemma to be learned as context
_FAMOUS = 5.0  # a place this well known is a likely reading even of an ordinary word: "chile", "salta"
_WORTH_A_LOOK = 4.0  # and from here the tagger is asked
_ENDING = 3  # letters
_FUNCTION_TAGS = (Tag.DETERMINER, Tag.PREPOSITION, Tag.FUNCTION)
_STRETCHED = re.compile(r"([^ix])\1{2,}")  # "terremotoooo", but not "III"
_QUOTES = frozenset('"“”«»')
# The symbols of word classes in patterns. packs/README.md has the key.
_CLASS_SYMBOLS = {"link": "l", "article": "a", "crossing": "y", "heading": "p"}
_CASED_CLASS_SYMBOLS = {"street": "s", "building": "b", "feature": "f", "compass": "k", "ordinal": "o", "time": "t"}
_CASED_SYMBOLS = frozenset({*_CASED_CLASS_SYMBOLS.values(), "a"})
_INFLECTED_CLASSES = ("person", "hazard", "support", "division")  # "calles" is no indicator, but "tías" are kin
_NAME_CLASSES = frozenset({"saint", "given_name", "surname"})


@dataclass(frozen=True, slots=True)
class Word:
    key: str
    tag: Tag
    shape: str  # "Xx", "XX", "X", "x", "9" or "."
    classes: tuple[str, ...]
    ordinary: bool  # a common word, whatever else it may be
    unknown: bool  # in no dictionary and not in the gazetteer, so perhaps misspelled
    name: Name | None  # if it is in the gazetteer by itself
    notable: bool  # could be a place with no help from capitals or neighbours
    symbol: str  # for the patterns, where capitals tell something
    caseless_symbol: str  # and where they do not
    profile: str  # the coarse class under which it appears in its neighbours' features
    features: tuple[str, ...]
    context: tuple[tuple[str, ...], ...]  # the features it gives a word 3, 2, 1 after it and 1, 2, 3 before it


class Words:
    def __init__(self, pack: Pack, lexicon: Lexicon, names: Names) -> None:
        self._pack = pack
        self._lexicon = lexicon
        self._names = names
        self._cached = lru_cache(maxsize=_CACHED_WORDS)(self._word)
        self.edge = self._word("<edge>", "<edge>")  # stands before and after every post

    def of(self, written: tuple[str, ...], keys: tuple[str, ...]) -> list[Word]:
        cached = self._cached
        return [
            cached(key, key) if key in (LINK, HANDLE) else cached(word[:_LONGEST_WORD], key[:_LONGEST_WORD])
            for word, key in zip(written, keys, strict=True)
        ]

    def _word(self, written: str, key: str) -> Word:
        lettered = key[:1].isalpha()
        lexeme = self._lexicon.lexeme(_STRETCHED.sub(r"\1", key)) if lettered else _sign(written, key)
        name = self._names.exact(key) if lettered else None
        classes = self._classes(key, lexeme.lemma)
        shape = _shape(written, lexeme.tag)
        ordinary = _is_ordinary(lexeme) or "filler" in classes
        function = "filler" in classes or (ordinary and lexeme.tag in _FUNCTION_TAGS and lexeme.zipf >= _FUNCTION_ZIPF)
        fame = name.fame if name and not function else 0
        # A rare or shouted short form is the place, though it may also be a word: "pr", "USA".
        shortened = name is not None and name.short and (shape == "XX" or not lexeme.in_dictionary)
        name_like = (
            not ordinary
            or not _NAME_CLASSES.isdisjoint(classes)
            or (fame >= _FAMOUS and (shortened or lexeme.usage is not Usage.LOWER))
        )
        caseless = symbol = "x" if "filler" in classes else _symbol(key, lexeme.tag, classes, name_like)
        if shape == "Xx" or (shape == "XX" and name_like):
            if caseless in _CASED_SYMBOLS:
                symbol = caseless.upper()
            elif not function:
                symbol = "V" if caseless == "x" and not fame else "C"
        group = classes[0] if classes else "place" if name and name_like else "name" if name_like else lexeme.tag.value
        return Word(
            key=key,
            tag=lexeme.tag,
            shape=shape,
            classes=classes,
            ordinary=ordinary,
            unknown=name is None and not ordinary and lexeme.usage is not Usage.NAME,
            name=name,
            notable=name_like or caseless in "sbf" or fame >= _WORTH_A_LOOK,
            symbol=symbol,
            caseless_symbol=caseless,
            profile=intern(lexeme.lemma if function or lexeme.tag is Tag.MARK else group),
            features=_own_features(key if lettered else lexeme.lemma, lexeme, shape, classes, name),
            context=_context(lexeme.lemma if lexeme.zipf >= _CONTEXT_ZIPF else "", group, shape),
        )

    def _classes(self, key: str, lemma: str) -> tuple[str, ...]:
        listed = self._pack.classes
        return listed.get(key) or tuple(found for found in listed.get(lemma, ()) if found in _INFLECTED_CLASSES)


def _sign(written: str, key: str) -> Lexeme:
    """The lexeme of what is not a word. Numbers of one length are alike, and so are all emoji."""
    if key[:1].isdigit():
        return Lexeme("9999"[: len(key)] if key.isdigit() else "9.9", Tag.NUMBER, 9, True, Usage.LOWER)
    mark = written if key == JOINER else key if key.isascii() or key in "¿¡…«»“”" else "<symbol>"
    return Lexeme(mark, Tag.MARK, 9, True, Usage.LOWER)


def _is_ordinary(lexeme: Lexeme) -> bool:
    if lexeme.usage is Usage.UNSEEN:
        return lexeme.in_dictionary or lexeme.zipf >= _COMMON_ZIPF
    return lexeme.usage in (Usage.LOWER, Usage.MIXED)


def _own_features(key: str, lexeme: Lexeme, shape: str, classes: tuple[str, ...], name: Name | None) -> tuple[str, ...]:
    grade, usage = name.grade if name else "-", f"{lexeme.usage}{lexeme.in_dictionary:d}"
    features = [
        f"w={key}",
        f"tag={lexeme.tag}{shape}",
        f"use={usage}{shape}",
        f"name={grade}|{usage}",
        f"name={grade}|zipf={min(int(lexeme.zipf), 6)}",
        f"length={min(len(key), 5)}{shape}|{name is not None:d}",
        *(f"class={found}" for found in classes),
    ]
    if len(key) > _ENDING + 1:
        features.append(f"end={key[-_ENDING:]}")
    return tuple(map(intern, features))


def _shape(written: str, tag: Tag) -> str:
    if not written[0].isalpha():
        return "9" if tag is Tag.NUMBER else "."
    if written[0].islower():
        return "x"
    return "X" if len(written) == 1 else "XX" if written.isupper() else "Xx"


def _symbol(key: str, tag: Tag, classes: tuple[str, ...], name_like: bool) -> str:
    if key.isdigit():
        return "z"
    if tag is Tag.MARK:
        return "h" if key == HASH else "q" if key in _QUOTES else "j" if key == JOINER else "x"
    for found in classes:
        if symbol := _CLASS_SYMBOLS.get(found) or _CASED_CLASS_SYMBOLS.get(found):
            return symbol
    return "u" if name_like else "n" if tag in (Tag.NOUN, Tag.ADJECTIVE, Tag.PROPER) else "x"


@lru_cache(maxsize=_CACHED_WORDS // 3)
def _context(lemma: str, group: str, shape: str) -> tuple[tuple[str, ...], ...]:
    return tuple((intern(f"{offset}={lemma}"), intern(f"{offset}:{group}{shape}")) for offset in (-3, -2, -1, 1, 2, 3))
