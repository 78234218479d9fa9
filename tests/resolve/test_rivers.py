"""Rivers that are named without the word, through the whole pipeline."""

import pytest


def pinned(geoparser, text):
    (post,) = geoparser.locate([text])
    return [(place.text, place.match and place.match.name) for place in post.places]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("El Ebro se desborda otra vez esta noche", [("Ebro", "Río Ebro")]),
        ("El Segura está a punto de desbordarse", [("Segura", "Río Segura")]),
        ("Alerta por la bajante del Paraná", [("Paraná", "Paraná River")]),
        ("The Missouri is expected to crest on Friday", [("Missouri", "Missouri River")]),
    ],
)
def test_an_article_and_talk_of_water_make_it_the_river(geoparser, text, expected):
    assert pinned(geoparser, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Inundaciones en el Cauca dejan diez heridos", [("Cauca", "Cauca")]),
        ("The Missouri governor spoke today", [("Missouri", "Missouri")]),
        ("El Gobierno se desborda con tantas peticiones", []),
    ],
)
def test_a_state_or_another_word_after_an_article_is_no_river(geoparser, text, expected):
    assert pinned(geoparser, text) == expected
