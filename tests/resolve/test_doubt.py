"""Names that an extractor finds by mistake, or that are only borrowed, get no pin."""

import pytest
from tests.resolve.world import pins

from placestream.places import Kind, Mention
from placestream.posts.post import Post


def pin(geoparser, name, confidence):
    (place,), _ = geoparser.resolver.resolve(Post("", name), "es", [Mention(0, len(name), Kind.OTHER, confidence)])
    return place.match


def test_a_slight_doubt_takes_the_pin_from_an_obscure_foreign_town_only(geoparser):
    assert pin(geoparser, "Crespin", 1.0).country == "FR"
    assert pin(geoparser, "Crespin", 0.9) is None
    assert pin(geoparser, "Fukushima", 0.9).country == "JP"
    assert pin(geoparser, "Talcahuano", 0.9).country == "CL"


@pytest.mark.parametrize(
    ("borrowed", "meant", "lang"),
    [
        ("Sin luz en el sector [Salcedo]", "Sin luz en [Salcedo]", "es"),
        ("Sin luz en el [barrio Acapulco]", "Sin luz en [Acapulco]", "es"),
        ("Qué hacer en [kaso] de incendio", "Lluvias en [Kazo]", "es"),
        ("Smoke from the #[Butte]Fire", "Smoke over #[Butte]", "en"),
    ],
)
def test_the_wording_tells_a_borrowed_name_from_a_place(geoparser, borrowed, meant, lang):
    assert pins(geoparser.resolver, borrowed, lang) == [None]
    assert pins(geoparser.resolver, meant, lang) != [None]


def test_a_hazard_tips_a_name_to_the_states_that_have_it(geoparser):
    assert pins(geoparser.resolver, "Damage in [Danville]") == [None]
    assert pins(geoparser.resolver, "Quake damage in [Danville]") == ["Danville, California"]
