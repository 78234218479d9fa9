"""The English path in its two steps."""

from collections.abc import Callable, Sequence

from placestream.device import resolve_device
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import open_network
from placestream.gazpne.candidates import Classified
from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.distilled import DistilledDisambiguator
from placestream.places import Mention
from placestream.settings.geoparser import GeoparserSettings

CLASSIFIER, ENCODER = "english-classifier", "english-encoder"


class GazPne:
    def __init__(self, gazetteer: Gazetteer, settings: GeoparserSettings) -> None:
        self.device = resolve_device(settings.device)
        network = open_network(CLASSIFIER, settings.models, self.device)
        self.classify = NameClassifier(gazetteer, network, settings.models).classify
        self.disambiguate: Callable[[Classified], list[list[Mention]]]
        if settings.disambiguator == "masked-lm":
            from placestream.gazpne.masked_lm.disambiguator import MaskedLmDisambiguator

            self.disambiguate = MaskedLmDisambiguator(settings).settle
        else:
            self.disambiguate = DistilledDisambiguator(open_network(ENCODER, settings.models, self.device)).settle

    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        return self.disambiguate(self.classify(texts))
