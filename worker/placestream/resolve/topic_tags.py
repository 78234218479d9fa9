"""The place in a hashtag that is a place and a topic: "#abflood", "#txwx", "#eqnz", "#temblorPR", "#HoustonStrong".

A code says little to an extractor, which finds it in one such tag and misses it in the next.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from placestream.gazetteer.alternates import zipf
from placestream.gazetteer.entry import Form
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.usage import Usage, usages
from placestream.places import FINE, Kind, Mention
from placestream.resolve import words
from placestream.resolve.languages import speakers
from placestream.resolve.spans import SURE_MENTION, Spans
from placestream.text.tokens import name_key

_TAG = re.compile(
    rf"#(?<!\S\w#)(?<![/&]#) ?(?i:([^\W\d_]{{2,20}}?)_?({'|'.join(words.TOPICS)})"
    rf"|({'|'.join(words.TOPICS_BEFORE)})_?([^\W\d_]{{2,20}})(?! ?(?:…|\.\.\.)))\d*\b"  # "#PrayForSa…" is cut off
)
_CACHED_TAGS = 1024
_LEAST_PROMINENCE = 5.0
_WORD_ZIPF = 4.0  # "#carfire" is not in the Central African Republic. Any two letters are this common.
# A tag that starts with two letters starts with some town's initials sooner than a foreign code: "#ecflood".
_LEAST_SPEAKERS = 0.2


class TopicTags:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._names_a_place = lru_cache(_CACHED_TAGS)(self._judge)

    def added_to(self, mentions: Sequence[Mention], text: str, lang: str | None) -> Sequence[Mention]:
        """Where the extractor took some other part of a tag, that stands. Where it took the same, it is made sure."""
        tags = list(_TAG.finditer(text)) if "#" in text else []
        if not tags:
            return mentions
        taken, by_start = Spans(mentions), {mention.start: mention for mention in mentions}
        for tag in tags:
            start, end = tag.span(1 if tag[1] else 4)
            found = taken.first_over(*tag.span()) or Mention(start, end, Kind.OTHER, 0.0)
            if (found.start, found.end) != (start, end) or found.confidence >= SURE_MENTION:
                continue
            if self._names_a_place(text[start:end], tag[2] or tag[3], lang if tag[1] else None):
                by_start[start] = Mention(start, end, found.kind, SURE_MENTION)
        return [by_start[start] for start in sorted(by_start)]

    def _judge(self, name: str, topic: str, lang: str | None) -> bool:
        """With `lang`, a code must be of a place that uses that language."""
        key = name_key(name)
        entries = self._gazetteer.lookup(key)
        coded = [entry for entry in entries if entry.form is Form.ABBREVIATION]
        if not coded:
            return bool(entries) and entries[0].prominence >= _LEAST_PROMINENCE and usages([key]) == [Usage.PLACE]
        slips = () if name.isupper() else self._gazetteer.speller.nearly(key + topic.lower())
        if any(self._gazetteer.lookup(slip.key)[0].kind is Kind.COUNTRY for slip in slips):  # "#Ukrain"
            return False
        a_word = key in words.CODES_OR_WORDS or (len(key) > 2 and zipf(key) >= _WORD_ZIPF)
        if a_word and topic.lower() != "wx" and (topic.isupper() or not name.isupper()):
            return False
        return any(speakers(lang, entry.country) >= _LEAST_SPEAKERS for entry in coded if entry.kind not in FINE)
