"""masked-lm against the same models called one candidate at a time: python benchmarks/masked_lm.py POSTS.jsonl."""

import time
from collections.abc import Sequence
from pathlib import Path

import click
import torch

from placestream.cli.options import with_settings
from placestream.device import resolve_device
from placestream.gazetteer.index import open_gazetteer
from placestream.gazpne.backend import open_network
from placestream.gazpne.candidates import Classified, ClassifiedPost
from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.extractor import CLASSIFIER
from placestream.gazpne.masked_lm.disambiguator import MaskedLmDisambiguator
from placestream.gazpne.masked_lm.filler import MaskFiller
from placestream.gazpne.masked_lm.names import Name
from placestream.gazpne.masked_lm.sentences import MaskedSentence
from placestream.gazpne.masked_lm.word_types import Alternative
from placestream.geoparser import BATCH_POSTS
from placestream.settings.geoparser import GeoparserSettings
from placestream.training.corpus import read_corpus


class OneAtATime:
    """A plain call of the model for each sentence, with the same tokens and the same choice of words after it."""

    def __init__(self, filler: MaskFiller) -> None:
        self._filler = filler

    @torch.inference_mode()
    def fill(self, sentences: Sequence[MaskedSentence]) -> list[list[Alternative]]:
        model, filled = self._filler.model, []
        for sentence in sentences:
            [(pieces, mask)] = self._filler.encode([sentence])
            logits = model(input_ids=torch.tensor([pieces], device=model.device)).logits
            filled += self._filler.best_words(logits[:, mask])
        return filled


class AskingAlways(MaskedLmDisambiguator):
    def needs_context(self, post: ClassifiedPost, name: Name) -> bool:
        return True


def one_at_a_time(settings: GeoparserSettings, precision: torch.dtype | None) -> MaskedLmDisambiguator:
    """No batches, no cache, and every candidate's context read."""
    disambiguator = AskingAlways(settings.model_copy(update={"intrinsic_cache": 0}))
    for name in ("intrinsic_filler", "extrinsic_filler"):
        filler = getattr(disambiguator.estimator, name)
        filler.model.to(precision or filler.model.dtype)
        setattr(disambiguator.estimator, name, OneAtATime(filler))
    return disambiguator


@click.command(help=__doc__)
@click.argument("posts", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--count", default=256, show_default=True, help="How many distinct posts to time.")
@with_settings(GeoparserSettings)
def main(posts: Path, count: int, settings: GeoparserSettings) -> None:
    distinct = list(dict.fromkeys(post.text for post in read_corpus(posts)))
    texts = distinct[:: max(1, len(distinct) // count)][:count]
    device = resolve_device(settings.device)
    clock = time.process_time if device == "cpu" else time.perf_counter
    network = open_network(CLASSIFIER, settings.models, device)
    classify = NameClassifier(open_gazetteer(settings.gazetteer), network, settings.models).classify
    warm_up = classify(["Water rising on Kuykendahl Rd in Spring, TX"])

    def run(disambiguator: MaskedLmDisambiguator, batches: list[Classified]) -> tuple[float, list[list[range]]]:
        disambiguator.settle(warm_up)
        started = clock()
        found = [[range(m.start, m.end) for m in some] for batch in batches for some in disambiguator.settle(batch)]
        return len(texts) / (clock() - started), found

    batches = [classify(texts[i : i + BATCH_POSTS]) for i in range(0, len(texts), BATCH_POSTS)]
    rate, found = run(MaskedLmDisambiguator(settings), batches)
    print(f"{len(texts)} posts on {device}, in posts per {'CPU-second' if device == 'cpu' else 'second'}")
    print(f"{'masked-lm':36}{rate:8.1f}")
    singly = [classify([text]) for text in texts]
    for label, precision in (("one at a time, float32", torch.float32), ("one at a time, same precision", None)):
        slow_rate, slow_found = run(one_at_a_time(settings, precision), singly)
        agree = sum(a == b for a, b in zip(found, slow_found, strict=True)) / len(texts)
        print(f"{label:36}{slow_rate:8.1f}   masked-lm is {rate / slow_rate:.1f}x; {agree:.1%} of posts agree")


if __name__ == "__main__":
    main()
