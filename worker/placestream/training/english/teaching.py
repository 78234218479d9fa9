"""Training the teacher and writing the file of soft labels that the encoder learns from."""

import dataclasses
import logging
import random
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
import ujson

from placestream.errors import PlacestreamError
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.text.frequency import zipf_table
from placestream.text.tokens import tokenise
from placestream.training.english.augment import Augmenter
from placestream.training.english.corpora import training_examples
from placestream.training.english.examples import Example, Mark
from placestream.training.english.loop import training_device
from placestream.training.english.model_labels import relabelled_examples, unlabelled_examples
from placestream.training.english.name_pool import NamePool
from placestream.training.english.teacher import Teacher

log = logging.getLogger(__name__)

LABELS_FOLDER = "teacher-labels"
# How many posts the teacher reads, once each. The templates teach the conventions for addresses and crossings.
_PUBLISHED_POSTS, _RELABELLED_POSTS, _TEMPLATE_POSTS = 14_500, 12_000, 700
_RECASED_SHARE = 0.08
_LABELLED_AT_ONCE = 5000
# Labelling is the slowest step, and most posts of a disaster say what others have. A post is worth labelling if it has
# a capitalised or uncommon word that fewer than this many of the posts taken so far have.
_USES_OF_A_WORD, _UNCOMMON_ZIPF = 2, 3.5


def teach(data: Path, out: Path, gazetteer: Gazetteer, base_model: str) -> None:
    """Goes on from whatever an interrupted run left in `out`."""
    torch.manual_seed(0)
    teacher, rng = Teacher(base_model).to(training_device()), random.Random(0)
    relabelled = relabelled_examples(data)
    if (weights := out / "teacher.pt").exists():
        teacher.load_state_dict(torch.load(weights))
    else:
        augmenter = Augmenter(NamePool(gazetteer, data, rng), rng)
        examples = [augmenter.from_template() for _ in range(_TEMPLATE_POSTS)]
        for pool, amount in ((training_examples(data, rng), _PUBLISHED_POSTS), (relabelled, _RELABELLED_POSTS)):
            examples += rng.sample(pool, min(amount, len(pool)))
        examples = [augmenter.recased(example, _RECASED_SHARE) for example in examples]
        teacher.fit(examples, rng, weights.with_suffix(".checkpoint"))
        torch.save(teacher.state_dict(), weights)
    posts = _posts_to_label(data, relabelled)
    (out / LABELS_FOLDER).mkdir(exist_ok=True)
    for first in range(0, len(posts), _LABELLED_AT_ONCE):
        if not (path := out / LABELS_FOLDER / f"{first}.npz").exists():
            _write_labels(teacher.label(posts[first : first + _LABELLED_AT_ONCE]), path)
            log.info("labelled %d of %d posts", min(first + _LABELLED_AT_ONCE, len(posts)), len(posts))


def _write_labels(examples: list[Example], path: Path) -> None:
    rows = [(example.text, [dataclasses.astuple(mark) for mark in example.marks]) for example in examples]
    hints = [example.hints for example in examples if example.hints is not None]
    with path.with_suffix(".partial").open("wb") as file:
        np.savez(file, rows=ujson.dumps(rows).encode(), hints=np.concatenate(hints), lengths=list(map(len, hints)))
    path.with_suffix(".partial").replace(path)


def read_labels(folder: Path) -> list[Example]:
    examples = []
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as saved:
            hints = np.split(saved["hints"], saved["lengths"].cumsum()[:-1])
            for (text, rows), own in zip(ujson.loads(saved["rows"].item()), hints, strict=True):
                marks = (Mark(start, end, kind and Kind(kind), *chances) for start, end, kind, *chances in rows)
                examples.append(Example(text, tuple(marks), own))
    if not examples:
        raise PlacestreamError(f"{folder} holds no labels: run placestream train teacher with the same --out first")
    return examples


def _posts_to_label(data: Path, relabelled: list[Example]) -> list[Example]:
    """The model-labelled posts, and the others that add something."""
    rng = random.Random(0)
    others = unlabelled_examples(data, relabelled)
    rng.shuffle(others)
    unknown = list(_with_new_words(others, relabelled))
    return rng.sample(relabelled + unknown, len(relabelled) + len(unknown))


def _with_new_words(examples: list[Example], taken: list[Example]) -> Iterator[Example]:
    uses: Counter[str] = Counter()
    zipf = zipf_table("en")
    for number, example in enumerate(taken + examples):
        tokens = tokenise(example.text, "en")
        pairs = zip(tokens.words, tokens.keys, strict=True)
        words = {
            word for word, key in pairs if key.isalpha() and (zipf.get(key, 0) < _UNCOMMON_ZIPF or not word.islower())
        }
        if any(uses[word] < _USES_OF_A_WORD for word in words):
            uses.update(words)
            if number >= len(taken):
                yield example
