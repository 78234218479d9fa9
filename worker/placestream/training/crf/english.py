"""What the English pack's lexicon and tagger are made from: the corpora and templates of the GazPNE2 encoder."""

import random
from collections.abc import Iterator
from pathlib import Path

from placestream.crf.lexicon import Tag
from placestream.gazetteer.index import Gazetteer
from placestream.training.corpus import corpus_file, read_corpus
from placestream.training.crf.lexicon import make_lexicon
from placestream.training.english.augment import Augmenter
from placestream.training.english.corpora import training_examples
from placestream.training.english.examples import Example
from placestream.training.english.model_labels import relabelled_examples
from placestream.training.english.name_pool import NamePool

_ARK = {"N": Tag.NOUN, "^": Tag.PROPER, "A": Tag.ADJECTIVE, "V": Tag.VERB, "R": Tag.ADVERB, "D": Tag.DETERMINER}
_ARK |= {"P": Tag.PREPOSITION} | dict.fromkeys("O&!LTX", Tag.FUNCTION)
_TEMPLATE_POSTS, _RELABELLED_POSTS = 8000, 16_000
_SWAPPED_SHARE, _RECASED_SHARE = 0.3, 0.15


def make_english_lexicon(data: Path, path: Path) -> None:
    names = ("idrisi_re", "msm2013", "neel2016", "wnut16", "wnut17")
    posts = (post for name in names for post in read_corpus(corpus_file(data, "en", name)))
    make_lexicon(("en",), posts, _tagged_words(data), path)


def _tagged_words(data: Path) -> Iterator[tuple[str, Tag]]:
    for path in sorted((data / "en" / "pos").glob("*.conll")):
        for line in path.read_text(encoding="utf-8").splitlines():
            word, _, ark = line.partition("\t")
            if ark in _ARK:
                yield word, _ARK[ark]


def english_examples(gazetteer: Gazetteer, data: Path, rng: random.Random) -> list[Example]:
    augmenter = Augmenter(NamePool(gazetteer, data, rng), rng)
    relabelled = relabelled_examples(data)
    examples = [
        augmenter.with_other_names(example) if rng.random() < _SWAPPED_SHARE else example
        for example in training_examples(data, rng) + rng.sample(relabelled, min(_RELABELLED_POSTS, len(relabelled)))
    ]
    examples += [augmenter.from_template() for _ in range(_TEMPLATE_POSTS)]
    return [augmenter.recased(example, _RECASED_SHARE) for example in examples]
