"""What the names of a post say, and do not say, about each other, with the default gazetteer."""

import pytest
from tests.resolve.world import pins, resolve


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Freetown] in the [Bahamas] is flooding", ["Freetown, South Eleuthera", "Bahamas, BS"]),
        ("Quake off [Costa Rica], 98 miles from [San Jose]", ["Costa Rica, CR", "San José, San José"]),
        ("Aid for [Iowa], [Nebraska] & [Puerto Rico]", ["Iowa, US", "Nebraska, US", "Puerto Rico, PR"]),
        ("Crews from the [U.K.], [Australia] help", ["United Kingdom, GB", "Australia, AU"]),
        ("Effects of the quake off [Chile] in the [Pacific]", ["Chile, CL", "Pacific Ocean, None"]),
        ("Aid for 5 [Iowa] counties", ["Iowa, US"]),
        ("The road to [Beira] from [Maputo] is cut", ["Beira, Sofala", "Maputo, Maputo"]),
        ("Damage in [Marsh Harbour]. [Florida] is next", ["Marsh Harbour, Central Abaco", "Florida, US"]),
        ("Rooms at [building:Blair's Cove Apartments] for people from [Waco]", [None, "Waco, Texas"]),
    ],
)
def test_each_name_is_heard_for_what_it_says(geoparser, text, expected):
    assert pins(geoparser.resolver, text) == expected


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("Volunteers in [Morley], [AB] today", "Alberta, CA"),
        ("Warning for [Tomahawk] [WV], [Hancock] [MD]", "West Virginia, US"),
        ("Rain at [Holland Park], [Pflugerville], [Texas]", "Pflugerville, Texas"),
    ],
)
def test_a_town_that_its_state_lacks_is_not_pinned_elsewhere(geoparser, text, state):
    assert pins(geoparser.resolver, text)[:2] == [None, state]


def test_a_state_between_two_lists_of_counties_is_in_neither(geoparser):
    text = "Warning for [Frederick], [Washington] counties in [Maryland], and [Fauquier] and [Loudoun] counties"
    assert pins(geoparser.resolver, text)[2] == "Maryland, US"


def test_a_country_in_a_handle_moves_no_famous_place(geoparser):
    assert pins(geoparser.resolver, "RT @IndyUSA: wildfire sweeps through [Athens]") == ["Athens, Attikí"]


def test_a_hazard_decides_between_two_well_known_namesakes(geoparser):
    assert pins(geoparser.resolver, "Flooding in [Naples] after the hurricane") == ["Naples, Florida"]
    assert pins(geoparser.resolver, "Flooding in [Naples], [Italy]")[0] == "Naples, Campania"


def test_a_town_before_a_house_number_is_a_street(geoparser):
    def pinned(text):
        return resolve(geoparser.resolver, text, lang="es")[1] is not None

    assert not pinned("Reciben agua en [Vicuña Mackenna] 1405")
    assert pinned("Terremoto de [Chillán] 1939")
    assert pinned("En [Chillán] 300 personas sin luz")


def test_a_slip_is_corrected_before_a_word_for_the_kind(geoparser):
    assert pins(geoparser.resolver, "Camps in [Alapuzha taluk], [Kerala]")[0] == "Alappuzha, Kerala"


def test_a_village_is_found_by_another_transliteration(geoparser):
    assert pins(geoparser.resolver, "Camps in [Pallippad], [Kerala]")[0] == "Pallipad, Kerala"


@pytest.mark.parametrize(("name", "town"), [("Lethbridge", "Lethbridge, Alberta"), ("Union Hall", None)])
def test_a_town_taken_for_a_building_is_the_town_unless_its_name_is_plain_words(geoparser, name, town):
    assert pins(geoparser.resolver, f"Sandbags at [building:{name}]") == [town]


def test_a_name_speaks_to_its_neighbours_as_the_state_after_it_says(geoparser):
    text = "Flash flood warning including [Clarksville] [TX], [Ashdown] [AR], [Nashville] [AR]"
    assert pins(geoparser.resolver, text)[::2] == ["Clarksville, Texas", "Ashdown, Arkansas", "Nashville, Arkansas"]


@pytest.mark.parametrize(
    ("text", "lang", "expected"),
    [
        ("Train crash in [Santiago], [Spain]", "en", ["Santiago de Compostela, Galicia", "Spain, ES"]),
        ("Floods hit [Queensland], [AU]", "en", ["Queensland, AU", "Australia, AU"]),
        ("Sismo a 14 km de [Manzanillo], [COL]", "es", ["Manzanillo, Colima", "Colima, MX"]),
        ("[México] descarta un tsunami en el [Pacífico]", "es", ["Mexico, MX", "Pacific Ocean, None"]),
        ("Thanks to the [UAE] for helping [Kerala]", "en", ["United Arab Emirates, AE", "Kerala, IN"]),
    ],
)
def test_short_forms_and_oceans_beside_a_name(geoparser, text, lang, expected):
    assert pins(geoparser.resolver, text, lang) == expected


def test_the_missing_half_of_a_name_or_an_address_is_added(geoparser):
    assert pins(geoparser.resolver, "Heard on Radio New [Zealand]") == ["New Zealand, NZ"]
    assert pins(geoparser.resolver, "New [Mexico] quake toll") == ["Mexico, MX"]
    assert pins(geoparser.resolver, "flooding in [jacksonville] , tx") == ["Jacksonville, Texas", "Texas, US"]
    assert pins(geoparser.resolver, "flooding in [jacksonville], or so they say") == ["Jacksonville, Florida"]
