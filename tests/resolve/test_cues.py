"""Which of a post's places is its location, through the whole pipeline."""

import pytest


@pytest.mark.parametrize(
    ("text", "location"),
    [
        ("Un fuerte sismo sacude Guatemala y se siente en El Salvador", "Guatemala"),
        ("Temblor en Arequipa con epicentro cerca de Tacna", "Tacna"),
        ("Bilbao recauda fondos tras el terremoto de Marruecos", "Morocco"),
        ("Strong quake shakes Taiwan, and was felt in Hong Kong", "Taiwan"),
        ("Morocco is facing a disaster worse than the one in Haiti", "Morocco"),
        ("Glasgow charity concert will benefit Pakistan flood victims", "Pakistan"),
        ("Rescuers reach villages as Nepal counts its dead #travel #news #Denver", "Nepal"),
        ("Our street is under water #CalgaryFlood #Cochrane", "Cochrane"),
        ("#Vallejo #earthquake is nothing like what Japan had", "Vallejo"),
        ("Seattle fire chief says the smoke is worst in Idaho", "Idaho"),
    ],
)
def test_the_words_around_the_names_choose_the_location(geoparser, text, location):
    (post,) = geoparser.locate([text])
    assert len({place.match.name for place in post.places if place.match}) == 2
    assert post.location.name == location
