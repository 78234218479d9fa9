"""Places at the two ends of a journey or of a gift, through the whole pipeline."""

import pytest


def state_of(geoparser, text, name):
    (post,) = geoparser.locate([text])
    [place] = [place for place in post.places if place.text == name]
    return place.match and place.match.admin1


@pytest.mark.parametrize(
    ("text", "name", "state"),
    [
        ("Evacuees from Texas arrive in Memphis", "Memphis", "Tennessee"),
        ("Volunteers from Cleveland are heading to Texas", "Cleveland", "Ohio"),
        ("Praying for Texas from Detroit", "Detroit", "Michigan"),
        ("Buses run all night from Texas to Atlanta", "Atlanta", "Georgia"),
    ],
)
def test_the_far_end_is_not_drawn_into_the_state(geoparser, text, name, state):
    assert state_of(geoparser, text, name) == state


@pytest.mark.parametrize(
    "text",
    [
        "More rain for Texas from Cleveland to Conroe",
        "Water is rising in Cleveland. FEMA sends boats to Texas",
        "A shelter in Cleveland is open to Texas evacuees",
    ],
)
def test_other_wording_still_puts_the_town_in_the_state(geoparser, text):
    assert state_of(geoparser, text, "Cleveland") == "Texas"


@pytest.mark.parametrize(
    ("text", "location"),
    [
        ("Churches in Denver are collecting blankets for Nepal", "Nepal"),
        ("Firefighters in Lisbon deployed to Greece", "Greece"),
        ("Voluntarios en Sevilla envían alimentos a Honduras", "Honduras"),
        ("Shelters in Denver are helping people from Nebraska", "Denver"),
        ("We are stuck in Dickinson send help #Houston", "Dickinson"),
        ("Crews in Kathmandu are helping survivors across Nepal", "Kathmandu"),
    ],
)
def test_help_from_afar_is_about_the_place_that_gets_it(geoparser, text, location):
    (post,) = geoparser.locate([text])
    assert len([place for place in post.places if place.match]) == 2
    assert post.location.name == location
