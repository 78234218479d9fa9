"""What the resolver makes of the default gazetteer's names."""

import pytest
from tests.resolve.world import marked, resolve

from placestream.places import Kind, Mention, Point
from placestream.resolve.geometry import distance_km
from placestream.resolve.resolver import Resolver


def first_pin(geoparser, text):
    places, _ = resolve(geoparser.resolver, text)
    return places[0].match


@pytest.mark.parametrize(
    ("text", "lat", "lon"),
    [
        ("Lights out at the [building:Eiffel Tower]", 48.858, 2.294),
        ("Lockdown at [building:the White House] after talks on [Syria]", 38.898, -77.037),
        ("Delays at [Heathrow]", 51.47, -0.46),
        ("Evacuation at [LAX]", 33.94, -118.41),
        ("Crowds in [building:Tahrir Square]", 30.044, 31.236),
        ("[building:Cancun Airport] is shut", 21.04, -86.88),
        ("Alert at [building:Virginia Tech]", 37.23, -80.42),
        ("Lockdown at [Drexel]", 39.957, -75.189),
        ("Rally at [building:Queensland University]", -27.497, 153.013),
    ],
)
def test_a_landmark_needs_no_anchor(geoparser, text, lat, lon):
    assert distance_km(first_pin(geoparser, text), Point(lat, lon)) < 3


@pytest.mark.parametrize(
    "text",
    [
        "Fire at the [building:Eiffel Tower], [Las Vegas]",  # a copy
        "Queues at [building:Etihad Stadium]",  # more than one has borne the name
        "Fog at [building:London Airport]",  # the one of that name is in Ontario
        "Fire at [building:Lincoln High School]",  # called after the man
        "Fog at [Heathrow Business Park]",
    ],
)
def test_a_building_that_may_be_another_gets_no_pin(geoparser, text):
    assert first_pin(geoparser, text) is None


@pytest.mark.parametrize(
    ("name", "country"),
    [
        ("Byron Bay", "AU"),  # the many towns called Byron are no rivals
        ("Amatrice", "IT"),
        ("Killarney", "IE"),
        ("Qamishli", "SY"),
        ("Rutba", "IQ"),
        ("Zaatari refugee camp", "JO"),
        ("cowx", "US"),
        ("qldfloods", "AU"),
        ("Ukrain", "UA"),
        ("Yunanistan", "GR"),
        ("Gitmo", "CU"),
        ("fortmcmurrayfire", "CA"),
        ("Pike's Peak", "US"),
        ("Humeston", "US"),  # of fewer than 500 people
    ],
)
def test_a_name_with_one_plain_meaning_is_pinned(geoparser, name, country):
    assert first_pin(geoparser, f"News from [{name}]").country == country


@pytest.mark.parametrize(
    "text", ["Greetings from [Paris], [Texas]", "[Texas] storm hits [Paris], [Texas]", "Hail in Paris, [Texas]"]
)
def test_a_town_before_its_state_is_the_location(geoparser, text):
    _, location = resolve(geoparser.resolver, text)
    assert (location.name, location.admin1) == ("Paris", "Texas")


@pytest.mark.parametrize(("town", "code"), [("Holland", "NY"), ("Dover", "TN"), ("Clinton", "AR")])
def test_a_state_code_picks_its_small_town_among_famous_namesakes(geoparser, town, code):
    places, _ = resolve(geoparser.resolver, f"Flooding in [{town}], [{code}]")
    assert [place.kind for place in places] == [Kind.CITY, Kind.STATE]
    assert places[0].match.admin1 == places[1].match.name


def test_a_state_vouches_for_the_doubtful_town_before_it(geoparser):
    post, (town, state) = marked("Hail in [Paris], [Texas]")
    _, location = geoparser.resolver.resolve(post, "en", [Mention(town.start, town.end, Kind.OTHER, 0.3), state])
    assert location.name == "Paris"


def test_an_ordinary_word_before_a_state_is_not_made_a_town(geoparser):
    places, _ = resolve(geoparser.resolver, "Welcome, [North Carolina]!")
    assert [place.text for place in places] == ["North Carolina"]


@pytest.mark.parametrize("name", ["Tulsa Convention Center", "Savannah International Airport"])
def test_an_unknown_building_falls_back_on_its_town_and_not_on_its_last_word(geoparser, name):
    _, location = resolve(geoparser.resolver, f"Shelter open at [building:{name}]")
    assert location.name == name.split()[0]


@pytest.mark.parametrize(
    ("side", "whole", "inside", "outside"),
    [
        ("Northern California", "California", Point(40.59, -122.39), Point(32.72, -117.16)),  # Redding, San Diego
        ("SE Texas", "Texas", Point(30.08, -94.13), Point(35.2, -101.83)),  # Beaumont, Amarillo
        ("south-west Kansas", "Kansas", Point(37.75, -100.02), Point(39.11, -94.63)),  # Dodge City, Kansas City
        ("northern Uganda", "Uganda", Point(2.77, 32.3), Point(-1.25, 29.99)),  # Gulu, Kabale
        ("sur de Francia", "France", Point(43.6, 1.44), Point(50.63, 3.06)),  # Toulouse, Lille
    ],
)
def test_a_side_of_a_state_or_country_has_its_own_point_and_the_id_of_the_whole(
    geoparser, side, whole, inside, outside
):
    (part, entire), _ = resolve(geoparser.resolver, f"Floods in [{side}]. More on [{whole}] later")
    assert (part.kind, part.match.geonames_id) == (entire.kind, entire.match.geonames_id)
    assert distance_km(part.match, inside) < part.match.radius_km < distance_km(part.match, outside)


@pytest.mark.parametrize(("side", "country"), [("western Chile", "CL"), ("eastern Japan", "JP"), ("north Cuba", "CU")])
def test_a_side_of_a_narrow_country_is_not_pinned_at_sea(geoparser, side, country):
    match = first_pin(geoparser, f"Quake in [{side}]")
    town = geoparser.gazetteer.nearest_town(Point(match.lat, match.lon))
    assert town.country == country
    assert distance_km(town, match) < 45


@pytest.mark.parametrize(("name", "kind"), [("central Washington", Kind.STATE), ("downtown Washington", Kind.CITY)])
def test_the_first_word_of_a_part_says_what_it_is_a_part_of(geoparser, name, kind):
    (place,), _ = resolve(geoparser.resolver, f"Smoke over [{name}]")
    assert place.kind is kind


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("[Boston] thanks [London] for the tribute", "US"),  # and not the Boston that is near London
        ("[Bentiu] camp floods, says [China]", "SS"),
        ("[Barbuda] looks as [Japan] did", "AG"),
    ],
)
def test_a_faraway_name_does_not_unsettle_a_plain_one(geoparser, text, country):
    assert first_pin(geoparser, text).country == country


def test_the_word_for_a_kind_of_place_does_not_make_two_names_alike(geoparser):
    assert first_pin(geoparser, "The [River Beam] is over its banks") is None  # and is not the River Cam


def test_a_park_of_plain_words_needs_its_town(geoparser):
    assert first_pin(geoparser, "Fire in [High Park]") is None
    assert first_pin(geoparser, "Fire in [High Park], [Toronto]").country == "CA"


@pytest.mark.parametrize(
    ("name", "kind", "lat", "lon"),
    [
        ("Oklahoma", Kind.STATE, 36.15, -95.99),  # and not its capital
        ("Pernambuco", Kind.STATE, -8.28, -35.97),
        ("Lucerne", Kind.CITY, 47.05, 8.31),  # a town's name in another language is still the town's
        ("Aleppo province", Kind.STATE, 36.53, 37.95),
        ("Casablanca", Kind.CITY, 33.59, -7.61),  # and not the Casa Blanca, run together
        ("Petropolis", Kind.CITY, -22.51, -43.18),  # which is Latin for Saint Petersburg
        ("Bruges", Kind.CITY, 51.21, 3.22),
        ("Baltimor", Kind.CITY, 39.29, -76.61),
        ("Sierra Leon", Kind.COUNTRY, 8.48, -13.23),
        ("Crete", Kind.STATE, 35.33, 25.14),
        ("Palmyra", Kind.CITY, 34.56, 38.28),
        ("Wakatipu", Kind.NATURAL, -45.03, 168.66),
        ("coast of Chile", Kind.COUNTRY, -33.04, -71.62),
    ],
)
def test_a_name_said_alone_has_its_usual_meaning(geoparser, name, kind, lat, lon):
    (place,), _ = resolve(geoparser.resolver, f"News from [{name}]")
    assert place.kind is kind
    assert distance_km(place.match, Point(lat, lon)) <= place.match.radius_km + 5


@pytest.mark.parametrize(
    "text",
    [
        "[Frenchtown]",  # Fort Wayne was once called so
        "[Asiatown]",
        "[Mo County]",
        "[Washington Township]",
        "[Novorossiya]",  # two letters from Novorossiysk, and too common to be a slip for it
        "[Little Rose]",
        "[El Cuatro]",  # and not El Cairo
        "[building:Snell Library]",
    ],
)
def test_a_name_that_is_only_like_a_known_one_gets_no_pin(geoparser, text):
    assert first_pin(geoparser, f"Fire at {text}") is None


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Mexico's", ["Mexico"]),  # whose s is not the south
        ("California's Central Valley", ["California", "Central Valley"]),
        ("FergusonMO", ["Ferguson", "Missouri"]),
    ],
)
def test_a_span_is_cut_only_where_it_holds_two_names(geoparser, name, expected):
    places, _ = resolve(geoparser.resolver, f"Storm in [{name}]")
    assert [place.match.name for place in places] == expected


def test_a_known_word_is_not_cut_into_a_town_and_a_code(geoparser):
    assert first_pin(geoparser, "Lost in [Olympiawa]").name == "Olympia"
    assert first_pin(geoparser, "Talk of [Prospector]") is None


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Hail in [NE] [Ohio]", ["NE Ohio"]),
        ("Snow in [W]. [NY] towns", ["W. NY"]),
        ("Boats needed in [NE] #[Houston]", ["Houston"]),
        ("Quake near the [east coast] of [Honshu]", ["Honshu"]),
        ("Tornado in [Pilger], [NE] #[Omaha]", ["Pilger", "NE", "Omaha"]),
        ("Blast in [West] #[Texas]", ["West", "Texas"]),
        ("Storms in the [Northeast]. [Ohio] is next", ["Northeast", "Ohio"]),
    ],
)
def test_a_compass_word_before_a_name_is_no_place_of_its_own(geoparser, text, names):
    places, _ = resolve(geoparser.resolver, text)
    assert [place.text for place in places] == names


def test_a_states_code_after_a_town_is_added_without_a_comma(geoparser):
    places, _ = resolve(geoparser.resolver, "Aviso de inundación incluye [Pasadena] TX hasta las 11", "es")
    assert [(place.text, place.match.admin1) for place in places] == [("Pasadena", "Texas"), ("TX", "Texas")]
    places, _ = resolve(geoparser.resolver, "Bombs in [Boston] OH no")
    assert [place.match.admin1 for place in places] == ["Massachusetts"]


def test_a_hamlet_that_a_buildings_name_happens_to_hold_draws_no_other_pin(geoparser):
    places, _ = resolve(geoparser.resolver, "[building:Boston University Marsh Chapel] vigil tonight for [Boston]")
    assert places[1].match.admin1 == "Massachusetts"


def test_miami_in_spanish_is_in_florida(geoparser):
    places, _ = resolve(geoparser.resolver, "Daños graves en [Miami] y en [Tegucigalpa]", "es")
    assert places[0].match.admin1 == "Florida"


def test_a_city_that_is_an_ordinary_word_is_added_before_its_states_code(geoparser):
    places, location = resolve(geoparser.resolver, "Mobile, [AL] under tornado warning")
    assert ([place.text for place in places], location.name) == (["Mobile", "AL"], "Mobile")


def test_equateur_in_english_is_not_ecuador(geoparser):
    assert first_pin(geoparser, "Ebola cases in [Equateur]") is None
    assert first_pin(geoparser, "Ebola cases in [Equateur], [DRC]").country == "CD"


def test_the_word_that_ends_a_list_goes_for_every_name(geoparser):
    places, _ = resolve(geoparser.resolver, "Flood warning for [Dallas], [Madison] and [Guthrie] counties in [Iowa]")
    assert [place.match.name for place in places] == ["Dallas County", "Madison County", "Guthrie County", "Iowa"]
    assert {place.match.admin1 for place in places} == {"Iowa"}
    assert first_pin(geoparser, "[Dallas] sends crews to [Polk] and [Tyler] counties").name == "Dallas"
    assert first_pin(geoparser, "Floods in [Texas], [Harris] and [Waller] counties").name == "Texas"


def test_a_code_that_ends_a_hashtag_is_its_towns_state(geoparser):
    assert first_pin(geoparser, "Snowed in #[Derby]NY").admin1 == "New York"


def test_a_town_called_after_a_country_is_not_the_country(geoparser):
    assert first_pin(geoparser, "Nothing is left of [Mexico Beach]").admin1 == "Florida"
    assert first_pin(geoparser, "Fire in [Japantown]") is None


@pytest.mark.parametrize(
    ("site", "town"),
    [
        ("Yeppoon Central Shopping Centre", "Yeppoon"),
        ("Calgary Police Headquarters", "Calgary"),
        ("Cape Canaveral Hospital", "Cape Canaveral"),
        ("Vito's Deli", None),
        ("Tokyo Express", None),
    ],
)
def test_an_unknown_site_takes_the_town_in_its_name_unless_it_is_borrowed(geoparser, site, town):
    match = first_pin(geoparser, f"Flooding at [building:{site}]")
    assert (match and match.name) == town


def test_a_blocked_name_stays_blocked_in_a_list_of_counties(geoparser, tmp_path):
    (tmp_path / "blocked.txt").write_text("Kent\n")
    settings = geoparser.settings.model_copy(update={"block_list": tmp_path / "blocked.txt"})
    places, _ = resolve(Resolver(geoparser.gazetteer, settings), "Warning for [Kent] and [Dickens] counties")
    assert [place.match and place.match.name for place in places] == [None, "Dickens County"]
