import pytest

from placestream.gazetteer.default.written import read_aliases, read_places
from placestream.gazetteer.entry import Form
from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.sphere import distances_km
from placestream.places import Kind, Point
from placestream.text.tokens import name_key


@pytest.fixture(scope="module")
def default():
    return open_gazetteer()


@pytest.mark.parametrize(
    ("name", "kind", "lat", "lon"),
    [
        ("Alemania", Kind.COUNTRY, 52.5, 13.4),
        ("EE. UU.", Kind.COUNTRY, 39.7, -105),
        ("srilanka", Kind.COUNTRY, 6.9, 79.9),
        ("Fiji", Kind.COUNTRY, -18.1, 178.4),
        ("Sudamérica", Kind.CONTINENT, -12, -77),
        ("West Africa", Kind.REGION, 8.5, -13.2),
        ("Calif.", Kind.STATE, 34, -118.2),
        ("Región del Bío-Bío", Kind.STATE, -36.8, -73),
        ("Carolina del Norte", Kind.STATE, 35.8, -78.6),
        ("Harris Co.", Kind.COUNTY, 29.76, -95.37),
        ("East Baton Rouge", Kind.COUNTY, 30.45, -91.15),
        ("Idukki district", Kind.COUNTY, 9.85, 76.95),
        ("Valparaíso", Kind.CITY, -33.04, -71.62),
        ("Londres", Kind.CITY, 51.5, -0.12),
        ("Ft Worth", Kind.CITY, 32.75, -97.33),
        ("stgo", Kind.CITY, -33.45, -70.66),
        ("Mt. Etna", Kind.NATURAL, 37.75, 15),
        ("Río Danubio", Kind.NATURAL, 44.8, 20.5),
        ("Red Sea", Kind.NATURAL, 20, 38.5),
        ("Harvey Cedars", Kind.CITY, 39.7, -74.14),  # from the census
        ("Kumarakom", Kind.CITY, 9.6, 76.43),  # a postal locality
        ("Bulathsinhala", Kind.COUNTY, 6.65, 80.18),  # a district's outline
        ("Casablanca-Settat", Kind.STATE, 33.59, -7.61),  # whose ISO code was once another region's
        ("Uruzgan Province", Kind.STATE, 32.63, 65.87),
        ("Torre Eiffel", Kind.BUILDING, 48.858, 2.294),
    ],
)
def test_the_likeliest_entry_is_of_the_right_kind_and_covers_a_known_point(default, name, kind, lat, lon):
    entry = default.lookup(name_key(name))[0]
    assert entry.kind is kind
    assert distances_km(entry.lat, entry.lon, lat, lon) <= entry.radius_km


@pytest.mark.parametrize("junk", ["TLX", "Hjustona", "Лондон", "lun dui", "first", "northern", "federal"])
def test_codes_transliterations_and_ordinary_words_are_not_names_of_large_places(default, junk):
    assert all(entry.prominence < 4.5 or entry.form is Form.ABBREVIATION for entry in default.lookup(name_key(junk)))


@pytest.mark.parametrize(("name", "other"), [("Westside", "Las Vegas"), ("Sakata", "Jakarta"), ("Napo", "Tungurahua")])
def test_a_place_does_not_bear_the_name_of_another(default, name, other):
    assert other not in {entry.name for entry in default.lookup(name_key(name))}


def test_a_town_its_county_and_its_state_share_their_codes(default):
    town, county, state = default.lookup("houston")[0], default.lookup("harris county")[0], default.by_code("US-TX")
    assert {(entry.country, entry.admin1_code, entry.admin1) for entry in (town, county, state)} == {
        ("US", "TX", "Texas")
    }
    assert town.admin2_code == county.admin2_code == "201"
    assert (state.geonames_id, default.by_code("US").geonames_id) == (4736286, 6252001)


@pytest.mark.parametrize("code", ["HR", "VN", "ID", "CL", "BS", "KI", "RU"])
def test_a_country_of_awkward_shape_has_its_point_inside_it(default, code):
    country = default.by_code(code)
    assert default.nearest_town(Point(country.lat, country.lon)).country == code


def test_every_written_alias_names_a_place_in_its_country(default):
    lost = [
        (target, name)
        for target, lists in read_aliases()
        for names in lists
        for name in names
        if target[:2] not in {entry.country for entry in default.lookup(name_key(name))}
    ]
    assert lost == []


def test_every_written_place_lies_by_the_town_that_it_names(default):
    """A building is in or beside its town, where a park or a village may be a long drive from one."""
    named = [(row, town) for row, town in read_places({}) if town]
    astray = [
        (row.name, town)
        for row, town in named
        if not any(
            distances_km(row.lat, row.lon, entry.lat, entry.lon)
            <= row.radius_km + entry.radius_km + (35 if row.kind in (Kind.BUILDING, Kind.NEIGHBOURHOOD) else 120)
            for entry in default.lookup(name_key(town))
        )
    ]
    assert len(named) > 7000
    assert astray == []


def test_a_division_with_no_listed_town_has_a_point_of_its_own(default):
    (shire,) = default.lookup("victoria daly")
    assert shire.geonames_id
    assert distances_km(shire.lat, shire.lon, -15.65, 130.48) < shire.radius_km < 300  # Timber Creek


def test_every_entry_is_on_the_earth(default):
    assert all(abs(entry.lat) <= 90 and abs(entry.lon) <= 180 and entry.name for entry in default.entries())
