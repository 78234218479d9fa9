"""Training the teacher and writing the file of soft labels that the encoder learns from."""

import dataclasses
import logging
import random
from pathlib import Path

import numpy as np
import torch
import ujson

from placestream.errors import PlacestreamError
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.training.corpus import read_lines
from placestream.training.english.augment import Augmenter
from placestream.training.english.corpora import development_posts, likeness, training_examples
from placestream.training.english.examples import Example, Mark
from placestream.training.english.loop import training_device
from placestream.training.english.name_pool import NamePool
from placestream.training.english.teacher import Teacher

log = logging.getLogger(__name__)

TEACHER_FILE, LABELS_FOLDER = "teacher.pt", "teacher-labels"
_TEMPLATE_POSTS = 1500  # enough to teach the conventions for addresses and crossings
_RECASED_SHARE = 0.08
_LABELLED_AT_ONCE = 5000


def teach(data: Path, out: Path, gazetteer: Gazetteer, base_model: str) -> None:
    """Goes on from whatever an interrupted run left in `out`."""
    torch.manual_seed(0)
    rng = random.Random(0)
    teacher = Teacher(base_model).to(training_device())
    if (out / TEACHER_FILE).exists():
        teacher.load_state_dict(torch.load(out / TEACHER_FILE))
    else:
        augmenter = Augmenter(NamePool(gazetteer, data, rng), rng)
        examples = training_examples(data, rng) + [augmenter.from_template() for _ in range(_TEMPLATE_POSTS)]
        teacher.fit([augmenter.recased(e, _RECASED_SHARE) for e in examples], rng, out / "teacher.checkpoint")
        torch.save(teacher.state_dict(), out / TEACHER_FILE)
    texts = _texts_to_label(data)
    (out / LABELS_FOLDER).mkdir(exist_ok=True)
    for first in range(0, len(texts), _LABELLED_AT_ONCE):
        if not (path := out / LABELS_FOLDER / f"{first}.npz").exists():
            _write_labels(teacher.label(texts[first : first + _LABELLED_AT_ONCE]), path)
            log.info("labelled %d of %d posts", min(first + _LABELLED_AT_ONCE, len(texts)), len(texts))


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


def _texts_to_label(data: Path) -> list[str]:
    """Every English post of the data folder outside test/ and the development split, less near copies."""
    rng = random.Random(0)
    texts = [example.text for example in training_examples(data, rng, everything=True)]
    for path in sorted((data / "en" / "unlabelled").glob("*.jsonl")):
        texts += [row["text"] for row in read_lines(path)]
    for path in sorted((data / "language").glob("*.jsonl")):
        texts += [row["text"] for row in read_lines(path) if row["lang"] == "en"]
    kept_out = {likeness(post.text) for posts in development_posts(data).values() for post in posts}
    distinct = [text for key, text in {likeness(text): text for text in texts}.items() if key not in kept_out]
    rng.shuffle(distinct)
    return distinct
