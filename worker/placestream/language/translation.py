"""The translation route: translate a post, read it by the English path, and map its places back."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from placestream.extras import require_torch
from placestream.gazetteer.index import Gazetteer
from placestream.language.alignment import original_spans
from placestream.places import Mention
from placestream.settings.geoparser import GeoparserSettings
from placestream.text.frequency import word_language
from placestream.text.prose import as_prose
from placestream.text.tokens import HANDLE, LINK, Tokens, tokenise

# Small models leave out all but the first sentence of what they are given, so they are given one at a time.
_SENTENCE_ENDS = frozenset({"!", "?", "…", "|", "。", LINK})
_LONGEST_ABBREVIATION = 4  # a full stop after a capitalised word this short, such as "Avda.", ends no sentence
_MOST_TOKENS = 40


class _Sentence(NamedTuple):
    post: int
    span: range  # of the post's tokens
    text: str


class TranslationRoute:
    def __init__(
        self,
        settings: GeoparserSettings,
        find_english: Callable[[list[str]], list[list[Mention]]],
        gazetteer: Gazetteer,
    ) -> None:
        require_torch("Translation")
        from placestream.language.translator import Translator

        self.translator = Translator(settings)
        self._find_english, self._gazetteer = find_english, gazetteer

    def find(self, texts: Sequence[str], langs: Sequence[str | None]) -> list[list[Mention]]:
        """Each text's places, with offsets in that text. One that cannot be found again in it is left out."""
        tokenised = [tokenise(text, word_language(lang)) for text, lang in zip(texts, langs, strict=True)]
        sentences = [
            _Sentence(post, span, text)
            for post, tokens in enumerate(tokenised)
            for span in _sentence_spans(tokens)
            if any(map(str.isalpha, text := _spell(tokens, span)))
        ]
        mentions: list[list[Mention]] = [[] for _ in texts]
        if not sentences:
            return mentions
        english = self.translator.translate([s.text for s in sentences], [langs[s.post] for s in sentences])
        for sentence, translation, found in zip(sentences, english, self._find_english(english), strict=True):
            mentions[sentence.post] += self._map_back(found, translation, tokenised[sentence.post], sentence.span)
        return mentions

    def _map_back(self, found: list[Mention], translation: str, tokens: Tokens, within: range) -> list[Mention]:
        taken: set[int] = set()
        mapped = []
        for mention in sorted(found, key=lambda mention: mention.start - mention.end):
            spans = original_spans(
                translation[mention.start : mention.end], mention.kind, tokens, within, self._gazetteer
            )
            if span := next(filter(taken.isdisjoint, spans), None):
                taken.update(span)
                mapped.append(replace(mention, start=tokens.starts[span[0]], end=tokens.ends[span[-1]]))
        return sorted(mapped, key=lambda mention: mention.start)


def _sentence_spans(tokens: Tokens) -> Iterator[range]:
    first = 0
    for i, (word, key) in enumerate(zip(tokens.words, tokens.keys, strict=True)):
        previous = tokens.words[i - 1]
        full_stop = word == "." and not (previous[0].isupper() and len(previous) <= _LONGEST_ABBREVIATION)
        # A long sentence is cut where no name can be: at a comma if one comes, and in the end anywhere.
        too_long = i - first >= 2 * _MOST_TOKENS or (i - first >= _MOST_TOKENS and key == ",")
        if full_stop or too_long or key in _SENTENCE_ENDS or i == len(tokens) - 1:
            yield range(first, i + 1)
            first = i + 1


def _spell(tokens: Tokens, span: range) -> str:
    text = as_prose(tokens, span, {HANDLE: "", "rt": ""}).strip(" :")
    return text.capitalize() if text.isupper() else text  # models copy capitals, or garble them
