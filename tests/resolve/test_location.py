import pytest
from tests.resolve.world import resolve

from placestream.places import Kind, Point, Source
from placestream.posts.post import PlaceTag
from placestream.resolve.geometry import distance_km


@pytest.mark.parametrize(
    ("text", "lang", "name"),
    [
        ("[Texas] floods: [Houston] is under water", "en", "Houston"),
        ("[Spring], [Harris County], [TX]", "en", "Spring"),
        ("Crews from [Lewiston] arrive in [Houston]", "en", "Houston"),
        ("[Boston] sends aid to [Maule]", "en", "Maule"),
        ("Ayuda desde [Toledo] para [Chile]", "es", "Chile"),
        ("Water on [street:Kuykendahl Rd] in [Spring], [TX]", "en", "Spring"),
    ],
)
def test_the_location_is_the_most_specific_place_that_the_post_is_about(resolver, text, lang, name):
    _, location = resolve(resolver, text, lang, gps=Point(10, 10))
    assert (location.name, location.source) == (name, Source.TEXT)


@pytest.mark.parametrize(
    ("name", "lang", "town"),
    [
        ("building:Hospital de Talca", "es", "Talca"),
        ("building:Savannah International Airport", "en", "Savannah"),
        ("building:University of Houston", "en", "Houston"),
        ("building:Lewiston High School", "en", "Lewiston"),
        ("building:Toledo Community College", "en", "Toledo"),
        ("building:the Lewiston Municipal Airport", "en", "Lewiston"),
        ("building:Harris County Jail", "en", "Harris County"),
        ("building:Rice University", "en", None),
        ("building:Ridgecrest University", "en", None),
        ("building:Universidad de Chile", "es", None),
        ("building:Plaza de Toledo", "es", None),
        ("street:Calle de Toledo", "es", None),
        ("street:Houston Street", "en", None),
    ],
)
def test_an_unknown_building_falls_back_on_the_town_in_its_name(resolver, name, lang, town):
    (place,), location = resolve(resolver, f"[{name}]", lang)
    assert f"{place.kind}:{place.text}" == name
    assert (place.match and place.match.name) == (location and location.name) == town


def test_a_state_is_too_wide_a_match_for_a_building(resolver):
    (place,), location = resolve(resolver, "[building:University of Maine]")
    assert (place.match, location.name) == (None, "Maine")


def test_a_blocked_town_is_no_match_for_its_building(make_resolver, tmp_path):
    (tmp_path / "never.txt").write_text("Talca\n")
    (place,), location = resolve(make_resolver(block_list=tmp_path / "never.txt"), "[building:Hospital de Talca]", "es")
    assert (place.match, location) == (None, None)


@pytest.mark.parametrize(
    ("text", "name", "lat", "lon"),
    [
        ("M3.1 - 9km NE of [Ridgecrest]", "9 km NE of Ridgecrest", 35.677, -117.6),
        ("10 miles south-southwest of [Ridgecrest]", "10 mi SSW of Ridgecrest", 35.486, -117.738),
        ("111 km (69 mi) W of #[Ridgecrest]", "111 km W of Ridgecrest", 35.614, -118.898),
        ("sismo a 55,5 km al noroeste de [Talca]", "55.5 km NW of Talca", -35.076, -72.091),
        ("sismo 50 kms al SO de la ciudad de [Talca]", "50 km SW of Talca", -35.747, -72.052),
        ("9km ne of [Ridgecrest]", "9 km NE of Ridgecrest", 35.677, -117.6),
        ("9km NE [Ridgecrest]", "9 km NE of Ridgecrest", 35.677, -117.6),
        ("2.125 miles north of [Ridgecrest]", "2.125 mi N of Ridgecrest", 35.651, -117.67),
        ("1,000 km north of [Ridgecrest]", "1000 km N of Ridgecrest", 44.613, -117.67),
        ("a 1.000 km al norte de [Talca]", "1000 km N of Talca", -26.437, -71.66),
        ("a 0,500 km al norte de [Talca]", "0.5 km N of Talca", -35.426, -71.66),
        ("Only 300 miles so [Ridgecrest] should be fine", "Ridgecrest", 35.62, -117.67),
        ("Evacuate within 50 miles of [Ridgecrest]", "Ridgecrest", 35.62, -117.67),
        ("Within 20min of [Ridgecrest]", "Ridgecrest", 35.62, -117.67),
        ("Sismo a 120 kms de [Talca]", "Talca", -35.43, -71.66),
        ("Ridgecrest a 40 km o [Talca]", "Talca", -35.43, -71.66),
    ],
)
def test_a_distance_and_direction_move_the_location_but_not_the_match(resolver, text, name, lat, lon):
    (place,), location = resolve(resolver, text)
    assert location.name == name
    assert distance_km(location.point, Point(lat, lon)) < 0.2
    assert (place.match.lat, place.match.lon) in ((35.62, -117.67), (-35.43, -71.66))


@pytest.mark.parametrize(
    ("text", "lat", "lon"),
    [
        ("trapped at 29.7604, -95.3698 please help", 29.7604, -95.3698),
        ("GPS:-33.4569 -70.6483", -33.4569, -70.6483),
        ("estamos en -33,4569 -70,6483", -33.4569, -70.6483),
        ("https://maps.example/?q=29.7604,-95.3698", 29.7604, -95.3698),
        ("centre near 25.1N 80.3W at 11pm", 25.1, -80.3),
        ("Lat 16.25 Lon -98.10 Pf 10 km", 16.25, -98.1),
        ("longitud: 70.5 O, latitud: 33.2 S", -33.2, -70.5),
        ("""at 29°45'36"N 95°22'12"W""", 29.76, -95.37),
        ("N 29° 45.6' W 95° 22.2'", 29.76, -95.37),
        ("in [Houston] at 29.71, -95.41", 29.71, -95.41),
        ("in [Houston] at 29.7104, 95.4098", 29.7104, -95.4098),
    ],
)
def test_typed_coordinates_are_the_location(resolver, text, lat, lon):
    _, location = resolve(resolver, text, gps=Point(10, 10))
    assert location.source is Source.TEXT
    assert (location.point.lat, location.point.lon) == pytest.approx((lat, lon))


@pytest.mark.parametrize(
    "text",
    [
        "shares fell -1.25, -0.75",
        "was $12.9999, 15.0000 now",
        "entre 12.345, 67.890 personas",
        "crash at 100 N 200 W",
        "at 95.3698, 129.7604",
        "at 0.0000, 0.0000",
        "versions 1.2345.6, 7.8901.2",
        "30° 45° turn",
    ],
)
def test_other_numbers_are_no_location(resolver, text):
    assert resolve(resolver, text) == ((), None)


def test_typed_coordinates_pick_a_namesake(resolver):
    (paris,), _ = resolve(resolver, "[Paris] 33.6609, -95.5555")
    assert paris.match.country == "US"


def test_gps_comes_before_the_place_tag_when_the_text_gives_no_pin(resolver):
    tag = PlaceTag("Fiji", "FJ", Kind.COUNTRY, (177, -20, -179, -16))
    _, fixed = resolve(resolver, "[Zorvath]", gps=Point(-18.1, 178.4), place_tag=tag)
    assert (fixed.source, fixed.point) == (Source.GPS, Point(-18.1, 178.4))
    _, tagged = resolve(resolver, "[Zorvath]", place_tag=tag)
    assert (tagged.source, tagged.name, tagged.point) == (Source.PLACE_TAG, "Fiji", Point(-18, 179))
    assert 300 < tagged.radius_km < 320


def test_a_tag_without_a_box_is_looked_up_in_its_own_country(resolver):
    _, location = resolve(resolver, "hail", place_tag=PlaceTag("Paris", "US"))
    assert (location.source, location.point) == (Source.PLACE_TAG, Point(33.66, -95.56))
    assert resolve(resolver, "hail", place_tag=PlaceTag("Paris", "KE")) == ((), None)
