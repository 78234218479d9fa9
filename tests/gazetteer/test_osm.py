import pytest

from placestream.errors import PlacestreamError
from placestream.gazetteer.entry import Form
from placestream.places import Kind, Point
from placestream.text.tokens import name_key, tokenise


def street(name, *points, **tags):
    return {"highway": "residential", "name": name, **tags}, points


THINGS = [
    street("North Charles Street", (0, 0), (0, 5)),
    street("North Charles Street", (0, 5), (0, 10)),
    street("South Charles Street", (0, 0), (0, -10)),
    street("East 33rd Street", (-5, 8), (5, 8), ref="TX 19;7"),
    street("Saint Paul Street", (3, -10), (3, 7.7)),  # stops 33 m short of 33rd Street
    street("Elbow Lane", (20, 0), (30, 0), (30, 10)),
    street("Mill Road", (40, 0), (41, 0)),
    street("Mill Road", (140, 0), (141, 0), **{"bridge:name": "Mill Bridge"}),
    street("Avenida de José Mesa y López", (50, 0), (51, 0)),
    street("Calle del Doctor Grau Bassas", (60, 0), (61, 0)),
    street("Carrera 7", (70, 0), (71, 0)),
    ({"waterway": "stream", "name": "Jones Falls"}, [(-2, -5), (2, -5)]),
    ({"place": "neighbourhood", "name": "Federal Hill"}, [(5, -5)]),
    ({"place": "town", "name": "Paris", "name:es": "París de Texas"}, [(1, 1)]),
    ({"amenity": "hospital", "name": "Mercy Hospital"}, [(10, 10)]),
    ({"building": "yes", "name": "Mercy Hospital"}, [(9.5, 9.5), (10.5, 9.5), (10.5, 10.5), (9.5, 10.5)]),
    ({"type": "multipolygon", "leisure": "park", "name": "Bywaters Park"}, [(80, 0), (84, 0), (84, 4), (80, 4)]),
    ({"boundary": "national_park", "name": "Red River Park"}, [(90, 0), (94, 0), (94, 4), (90, 4)]),
    street("Lamar Avenue", (100, 0), (101, 0), ref="Loop 286", alt_name="Old Clarksville Road"),
    street("East Lamar Avenue", (101, 0), (102, 0)),
    ({"highway": "bus_stop", "name": "Last Stop"}, [(7, 7)]),
]


def at(east, north):
    return Point(round(33.66 + north / 1000, 5), round(-95.56 + east / 1000, 5))


@pytest.fixture(scope="module")
def town(extended, write_extract, tmp_path_factory):
    folder = tmp_path_factory.mktemp("osm")
    return extended(write_extract(folder / "a.osm.pbf", THINGS), write_extract(folder / "b.osm.pbf", THINGS[:4]))[0]


def find(town, name):
    return town.lookup(name_key(name))[0]


@pytest.mark.parametrize(
    ("typed", "name", "form"),
    [
        ("N. Charles St", "North Charles Street", Form.PRIMARY),
        ("charles st", "Charles Street", Form.PRIMARY),
        ("E 33rd St.", "East 33rd Street", Form.PRIMARY),
        ("33 st", "East 33rd Street", Form.ALTERNATE),
        ("St Paul St", "Saint Paul Street", Form.PRIMARY),
        ("Elbow", "Elbow Lane", Form.ALTERNATE),
        ("Red River Park", "Red River Park", Form.PRIMARY),
        ("Loop 286", "Loop 286", Form.PRIMARY),
        ("Old Clarksville Rd", "Lamar Avenue", Form.ALTERNATE),
        ("TX-19", "TX 19", Form.PRIMARY),
        ("Avda. José Mesa y López", "Avenida de José Mesa y López", Form.PRIMARY),
        ("av mesa y lopez", "Avenida de José Mesa y López", Form.ALTERNATE),
        ("calle Mesa y López", "Avenida de José Mesa y López", Form.ALTERNATE),
        ("C/ Dr. Grau Bassas", "Calle del Doctor Grau Bassas", Form.PRIMARY),
        ("Grau Bassas", "Calle del Doctor Grau Bassas", Form.ALTERNATE),
        ("Cra 7ma", "Carrera 7", Form.PRIMARY),
        ("the Mercy Hosp", "Mercy Hospital", Form.PRIMARY),
    ],
)
def test_a_name_is_found_as_people_type_it(town, typed, name, form):
    assert (find(town, typed).name, find(town, typed).form) == (name, form)


@pytest.mark.parametrize("typed", ["Charles Road", "W 33rd St", "Calle 7", "7", "33", "Street", "Last Stop"])
def test_another_name_is_not_taken_for_it(town, typed):
    assert not town.lookup(name_key(typed))


def test_scan_finds_abbreviated_streets_but_not_their_bare_words(town):
    text = "Charles hurt his elbow at N. Charles St, near C/ Grau Bassas"
    tokens = tokenise(text, "en")
    found = [text[tokens.starts[hit.first] : tokens.ends[hit.stop - 1]] for hit in town.scan(tokens.keys)]
    assert found == ["N. Charles St", "Charles St", "C/ Grau Bassas"]


@pytest.mark.parametrize(
    ("name", "kind", "count"),
    [
        ("North Charles Street", Kind.STREET, 1),
        ("Mill Road", Kind.STREET, 2),
        ("Mill Bridge", Kind.BUILDING, 1),
        ("Jones Falls", Kind.NATURAL, 1),
        ("Federal Hill", Kind.NEIGHBOURHOOD, 1),
        ("Mercy Hospital", Kind.BUILDING, 1),
        ("Bywaters Park", Kind.OTHER, 1),
        ("París de Texas", Kind.CITY, 1),
    ],
)
def test_pieces_that_lie_together_are_one_entry_in_the_nearest_towns_state(town, name, kind, count):
    assert [(entry.kind, entry.admin1) for entry in town.lookup(name_key(name))] == [(kind, "Texas")] * count


def test_a_town_that_is_known_is_not_added_again(town):
    assert town.count("paris") == 2


def test_a_bent_street_has_its_point_on_it_and_a_radius_that_reaches_its_ends(town):
    lane = find(town, "Elbow Lane")
    assert lane.lat == at(0, 0).lat or lane.lon == at(30, 0).lon
    assert 0.7 < lane.radius_km < 1.3


@pytest.mark.parametrize(
    ("one", "other", "point"),
    [
        ("Charles St", "33rd St", at(0, 8)),
        ("Charles St", "Jones Falls", at(0, -5)),
        ("St Paul St", "33rd St", at(3, 7.85)),
        ("S Charles St", "33rd St", None),
        ("Charles St", "St Paul St", None),
        ("Charles St", "Charles St", None),
        ("Charles St", "N Charles St", None),
        ("Charles St", "Mercy Hospital", None),
    ],
)
def test_crossing(town, one, other, point):
    assert town.crossing(find(town, one), find(town, other)) == point


def test_near_tells_namesakes_apart(town):
    assert [entry.lon for entry in town.near("mill rd", at(138, 0), 1)] == [pytest.approx(at(140.5, 0).lon)]


def test_an_extract_cut_short_is_named(extended, write_extract, tmp_path):
    path = write_extract(tmp_path / "cut.osm.pbf", THINGS)
    path.write_bytes(path.read_bytes()[:-50])
    with pytest.raises(PlacestreamError, match=r"cannot read .*cut\.osm\.pbf"):
        extended(path)
