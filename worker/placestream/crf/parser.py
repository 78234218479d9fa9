"""The CRF path: gazetteer, CRF, street and building parsers, merged. After Gelernter and Zhang (2013)."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from placestream.crf.demonyms import Demonyms
from placestream.crf.evidence import Examiner
from placestream.crf.lexicon import Lexicon
from placestream.crf.merge import merge
from placestream.crf.pack import load_pack
from placestream.crf.reading import Reading
from placestream.crf.tagger import Tagger, lexicon_name, model_name
from placestream.gazetteer.index import Gazetteer
from placestream.models import model_file
from placestream.places import Kind, Mention

if TYPE_CHECKING:
    from placestream.settings.geoparser import GeoparserSettings

_DEMONYM_CONFIDENCE = 0.6  # the word is surely a demonym, but the post may not be about the place


class CrfGeoparser:
    """Loads a language's pack and model when its first post comes. Safe to share between threads."""

    def __init__(self, gazetteer: Gazetteer, settings: GeoparserSettings) -> None:
        self._gazetteer = gazetteer
        self._models = settings.models
        self._demonyms = Demonyms(gazetteer) if settings.demonym_mentions else None
        self._parsers = cache(self._load)

    def find_all(self, texts: Sequence[str], pack: str) -> list[list[Mention]]:
        """The places that each text names, in order and without overlaps. `pack` is "es" or "en"."""
        examiner, tagger = self._parsers(pack)
        examined = examiner.examine_all(texts)
        tagged = [(post, tagger.tag(items, spans)) for post, spans, items in examined]
        if self._demonyms:
            return [_with_demonyms(merge(post, spans), post, self._demonyms, pack) for post, spans in tagged]
        return [merge(post, spans) for post, spans in tagged]

    def _load(self, lang: str) -> tuple[Examiner, Tagger]:
        pack = load_pack(lang)
        lexicon = Lexicon(model_file(lexicon_name(lang), self._models))
        return Examiner(self._gazetteer, pack, lexicon), Tagger(model_file(model_name(lang), self._models))


def _with_demonyms(mentions: list[Mention], post: Reading, demonyms: Demonyms, lang: str) -> list[Mention]:
    taken = {offset for mention in mentions for offset in range(mention.start, mention.end)}
    adjectives = [
        Mention(start, end, Kind.OTHER, _DEMONYM_CONFIDENCE)
        for word, start, end in zip(post.tokens.words, post.tokens.starts, post.tokens.ends, strict=True)
        if start not in taken and demonyms.place_of(word, lang)
    ]
    return sorted(mentions + adjectives, key=lambda mention: mention.start)
