import pytest

from placestream.gazpne.backend import open_network
from placestream.gazpne.candidates import NameCandidate
from placestream.gazpne.classifier import NameClassifier, best_candidates
from placestream.gazpne.extractor import CLASSIFIER


@pytest.fixture(scope="module")
def candidates(geoparser):
    classifier = NameClassifier(geoparser.gazetteer, open_network(CLASSIFIER, None, "cpu"))

    def of(text):
        [post] = classifier.classify([text]).posts
        return [text[post.tokens.starts[c.first] : post.tokens.ends[c.stop - 1]] for c in post.candidates]

    return of


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("high water on east studemont rd, turn around", "east studemont rd"),
        ("Zorvath Creek is over its banks", "Zorvath Creek"),
        ("We are at Quillby Elementary School", "Quillby Elementary School"),
        ("Sirens in St. Louis", "St. Louis"),
        ("Aid reaches Port-au-Prince", "Port-au-Prince"),
        ("It is heading for the Gulf of Mexico", "Gulf of Mexico"),
        ("Stay safe #houstonflood", "houston"),
        ("I am stuck on I 290", "I 290"),
    ],
)
def test_names_are_proposed_whether_or_not_the_gazetteer_has_them(candidates, text, name):
    assert name in candidates(text)


@pytest.mark.parametrize("text", ["", "the street is closed", "please send water", "https://example.org @houston"])
def test_ordinary_words_are_not_proposed(candidates, text):
    assert candidates(text) == []


def test_a_name_does_not_cross_a_comma_or_a_sentence_end(candidates):
    assert candidates("in Houston, Dallas. Creek levels are up")[:2] == ["Houston", "Dallas"]


@pytest.mark.parametrize(
    ("scored", "kept"),
    [
        ([(0, 2, 0.9), (1, 3, 0.8)], [(0, 2, 0.9)]),
        ([(0, 1, 0.99), (0, 3, 0.95)], [(0, 3, 0.95)]),
        ([(0, 3, 0.99), (1, 2, 0.9)], [(0, 3, 0.99)]),
        ([(4, 5, 0.6), (0, 1, 0.7), (0, 1, 0.85)], [(0, 1, 0.85), (4, 5, 0.6)]),
    ],
)
def test_the_best_candidates_do_not_overlap(scored, kept):
    assert best_candidates([NameCandidate(*candidate) for candidate in scored]) == kept
