import numpy as np
import pytest

from placestream.gazpne.decoding import decode
from placestream.gazpne.extractor import GazPne
from placestream.gazpne.labels import BEGIN, INSIDE, KINDS, OUTSIDE, TAGS


@pytest.fixture(scope="module")
def classify(geoparser):
    return GazPne(geoparser.gazetteer, geoparser.settings).classify


def logits_of(tags):
    """Each tag is "B" or "I" and the chance of a place in tenths."""
    chances = np.full((len(tags), len(TAGS) + len(KINDS)), 1e-6, np.float32)
    for row, tag in zip(chances, tags, strict=True):
        place = float(tag[1:]) / 10
        row[[OUTSIDE, BEGIN if tag[0] == "B" else INSIDE]] += 1 - place, place
    return np.log(chances)


@pytest.mark.parametrize(
    ("text", "tags", "names"),
    [
        ("at Quillby Zorvath Depot", "B0 B4 I9 I4", ["Quillby Zorvath Depot"]),
        ("at Quillby Zorvath Depot", "B0 B2.5 I9 I1", ["Zorvath"]),
        ("at Quillby Zorvath Depot", "B0 B5 I5 I5", []),
        ("at Quillby Zorvath", "B0 B9 B9", ["Quillby", "Zorvath"]),
        ("Quillby Depot at the", "B9 I9 I4 I4", ["Quillby Depot"]),
        ("in New Zealand", "B0 B2.5 B9", ["New Zealand"]),
        ("in New Zealand", "B0 B1 B9", ["Zealand"]),
        ("in the Bronx", "B0 B2.5 B9", ["Bronx"]),
        ("Quillby\nZorvath\n", "B9 I9", ["Quillby", "Zorvath"]),
        ("in St. John's today", "B0 B9 I9 I9 I1 B0", ["St. John's"]),
        ("Houston's east side", "B9 I4 B0 B0", ["Houston"]),
        ("Go Buenos Aires fans", "B4 I9 I9 I4", ["Buenos Aires"]),
        ("Buenos Aires Zorvath Depot", "B9 I9 I7 I4", ["Buenos Aires Zorvath Depot"]),
    ],
)
def test_a_name_grows_from_its_surest_token(classify, text, tags, names):
    [mentions] = decode(classify([text]), logits_of(tags.split()))
    assert [text[mention.start : mention.end] for mention in mentions] == names


def test_no_name_runs_into_the_next_post(classify):
    found = decode(classify(["Quillby", "", "Zorvath", "Houston"]), logits_of(["I9"] * 3))
    assert [[(mention.start, mention.end) for mention in mentions] for mentions in found] == [
        [(0, 7)],
        [],
        [(0, 7)],
        [(0, 7)],
    ]
