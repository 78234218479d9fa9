import json

import pytest
from tests.resolve.world import pins, resolve

from placestream.errors import PlacestreamError
from placestream.places import Kind, Point
from placestream.posts.post import PlaceTag
from placestream.resolve.resolver import Resolver

CLEAN = "name,lat,lon,aliases,kind\nBrown Convention Center,29.752,-95.358,GRB|the big shelter,building\n"


@pytest.fixture
def with_places(make_resolver, tmp_path):
    def make(content, name="places.csv", **options):
        (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        return make_resolver(places=tmp_path / name, **options)

    return make


@pytest.mark.parametrize(
    ("text", "lang", "written"),
    [
        ("Cots needed at GRB tonight", "en", "GRB"),
        ("faltan catres en el brown convention center", "es", "brown convention center"),
        ("go to [the Big] Shelter", "en", "the Big Shelter"),
        ("#BrownConventionCenter is full", "en", "BrownConventionCenter"),
        ("GRB", None, "GRB"),
    ],
)
def test_an_own_place_is_found_whatever_the_models_say(with_places, text, lang, written):
    (place,), location = resolve(with_places(CLEAN), text, lang)
    assert (place.text, place.kind, place.match.country) == (written, Kind.BUILDING, "US")
    assert (location.name, location.point) == ("Brown Convention Center", Point(29.752, -95.358))


def test_an_own_place_beats_its_namesake_but_not_a_longer_name(with_places):
    resolver = with_places("name,lat,lon\nSpring,29.7,-95.3\nTomé,-36.6,-72.96\n")
    assert resolve(resolver, "[Spring] is dry")[1].point == Point(29.7, -95.3)
    assert pins(resolver, "[Spring Valley] is dry") == ["Spring Valley, US-TX"]
    assert pins(resolver, "talk to me") == []


def test_own_places_of_one_name_are_told_apart_by_the_post(with_places):
    resolver = with_places("name,lat,lon\nShelter A,29.75,-95.36\nShelter A,39.29,-76.6\n")
    assert pins(resolver, "Shelter A is full") == [None]
    assert resolve(resolver, "Shelter A in [Baltimore] is full")[1].point == Point(39.29, -76.6)


@pytest.mark.parametrize(
    "content",
    [
        "\ufeffNOMBRE;Latitud;Longitud;Alias;Tipo\r\nBrown Convention Center;29,752;-95,358;GRB;Albergue\r\n",
        "Shelters 2027,,,,\n,,,,\nType,Longitude,Other names,Latitude,Name\n\n"
        'Building,-95.358,"big one, GRB",29.752, Brown Convention Center \n,,,,\n',
        "name\tlat\tlng\talias\tkind\nBrown Convention Center\t29.752° N\t95.358° W\tGRB\tshelter\n",
        "name,lat,lon,alias,kind\nBrown Convention Center,2.9752E+01,-9.5358E+01,*GRB*,building\n",
        "name,lat,lon,alias,kind\nBrown Convention Center,29°45'7.2''N,−95.358,GRB,building\n",
        "Name,Latitude (N),Longitude (W),Alias,Kind,radius_km\nBrown Convention Center,29.752,95.358,GRB,building,NA\n",
        "name,lat,lon,alias 1,alias 2,kind\nBrown Convention Center,29.752,-95.358,big one,GRB,building\n",
    ],
)
def test_a_spreadsheet_as_people_save_it_reads_like_a_clean_one(with_places, content):
    assert resolve(with_places(content), "at GRB") == resolve(with_places(CLEAN), "at GRB")


@pytest.mark.parametrize("cell", ["NA", "none", '"Brown Center, Houston|GRB"'])
def test_an_empty_cell_s_word_or_half_an_address_is_no_alias(with_places, cell):
    resolver = with_places(f"name,lat,lon,aliases\nBig Shelter,29.752,-95.358,{cell}\n")
    assert pins(resolver, "baha na, none left in [Houston]") == ["Houston, US-TX"]


@pytest.mark.parametrize(
    ("heading", "cell"), [("radius_km", "0.5"), ("Radio (m)", "500"), ("radius", "500 m"), ("radius_mi", "0.3106856")]
)
def test_a_radius_takes_its_unit_from_the_cell_or_the_heading(with_places, heading, cell):
    resolver = with_places(f"name,lat,lon,{heading}\nGRB,29.7,-95.3,{cell}\n")
    assert resolve(resolver, "GRB")[1].radius_km == 0.5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,lat\nA,1\n", "no column for lon"),
        ("name,lat,lon\nA,,2\n", "line 2: the latitude is missing"),
        ("name,lat,lon\nA,1,2\nB,1,west\n", "line 3: the longitude 'west' is not in degrees"),
        ("name,lat,lon\nA,95.3 W,29.7 N\n", "line 2: the latitude '95.3 W' is not in degrees"),
        ("name,lat,lon\nA,-95.3,29.7\n", "line 2: .* are the columns swapped"),
        ("name,lat,lon\nA,0,0\n", "line 2: .* open sea"),
        ("name,lat,lon\nA,29,7,-95,3\n", "line 2: 5 cells under 3 headings"),
        ("name,lat,lon\n,1,2\n", "line 2: the place has no name"),
        ("name,lat,lon,radius\nA,1,2,500\n", "line 2: is the radius 500 in km or m"),
    ],
)
def test_a_bad_row_is_refused_with_its_line_and_cause(with_places, content, message):
    with pytest.raises(PlacestreamError, match=message):
        with_places(content)


def test_geojson_gives_a_point_inside_and_a_radius(with_places):
    outline = [[-95.4, 29.7], [-95.38, 29.7], [-95.38, 29.72], [-95.4, 29.72], [-95.4, 29.7]]
    feature = {
        "type": "Feature",
        "properties": {"Nombre": "Campamento Sur", "aliases": ["el campamento"]},
        "geometry": {"type": "Polygon", "coordinates": [outline]},
    }
    _, location = resolve(with_places(json.dumps(feature), "places.geojson"), "agua en el campamento", "es")
    assert location.name == "Campamento Sur"
    assert (location.point.lat, location.point.lon, location.radius_km) == pytest.approx((29.71, -95.39, 1.47))


def test_a_place_split_at_the_180th_meridian_keeps_its_size(with_places):
    halves = [[[[west, -17], [west + 1, -17], [west + 1, -16], [west, -16], [west, -17]]] for west in (179, -180)]
    feature = {
        "type": "Feature",
        "properties": {"name": "Taveuni"},
        "geometry": {"type": "MultiPolygon", "coordinates": halves},
    }
    assert 100 < resolve(with_places(json.dumps(feature), "places.geojson"), "Taveuni")[1].radius_km < 200


def test_a_blocked_name_is_never_pinned_but_still_says_where_its_neighbour_is(make_resolver, tmp_path):
    (tmp_path / "blocked.txt").write_text(
        '\ufeff# too coarse\r\nTEXAS;;\r\nBoston  # a band, too\r\n\r\n"Puerto Montt"\r\n#Houston\r\n', "utf-8"
    )
    resolver = make_resolver(block_list=tmp_path / "blocked.txt")
    assert pins(resolver, "[Paris], [Texas]") == ["Paris, US-TX", None]
    for text in (
        "[north Texas]",
        "#[PuertoMontt]",
        "[Pto Montt]",
        "[houston]",
        "[Boston]",
        "[building:University of Houston]",
    ):
        (place,), location = resolve(resolver, text)
        assert (place.match, location) == (None, None)


def test_several_names_on_a_line_of_the_block_list_are_refused(make_resolver, tmp_path):
    (tmp_path / "blocked.txt").write_text("Spring\nParis, Texas\n")
    with pytest.raises(PlacestreamError, match="line 2: 'Paris, Texas' looks like several names"):
        make_resolver(block_list=tmp_path / "blocked.txt")


def test_changed_files_are_reloaded_and_a_bad_one_leaves_the_old_in_use(with_places, tmp_path):
    places, blocked = tmp_path / "places.csv", tmp_path / "blocked.txt"
    blocked.write_text("")
    resolver = with_places(CLEAN, block_list=blocked)
    assert not resolver.reload()

    places.write_text("name,lat,lon\nGRB,north,2\n")
    blocked.write_text("Houston\n")
    for _ in range(2):
        with pytest.raises(PlacestreamError, match="line 2"):
            resolver.reload()
    assert pins(resolver, "GRB in [Houston]") == ["Brown Convention Center, US-TX", None]

    places.unlink()
    with pytest.raises(PlacestreamError, match="No such file"):
        resolver.reload()

    places.write_text("name,lat,lon\nGRB,29.8,-95.4\n")
    assert resolver.reload()
    assert resolve(resolver, "GRB")[1].point == Point(29.8, -95.4)
    assert not resolver.reload()


def test_a_changed_area_file_is_reloaded(make_resolver, tmp_path):
    def write(west, south):
        ring = [[west, south], [west + 3, south], [west + 3, south + 3], [west, south + 3], [west, south]]
        (tmp_path / "area.json").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))

    write(-71, 43)
    resolver = make_resolver(area=tmp_path / "area.json")
    assert pins(resolver, "[Clinton]") == ["Clinton, US-ME"]
    write(-78.5, 37)
    assert resolver.reload()
    assert pins(resolver, "[Clinton]") == ["Clinton, US-MD"]


def test_nothing_that_stands_for_a_blocked_name_is_pinned(geoparser, tmp_path):
    (tmp_path / "blocked.txt").write_text("Texas\nItaly\nWimberley High School\n")
    settings = geoparser.settings.model_copy(update={"block_list": tmp_path / "blocked.txt"})
    blocking = Resolver(geoparser.gazetteer, settings)
    for text, tag in [
        ("Shelter at [building:Wimberley High School]", None),
        ("Floods in [SE Texas]", None),
        ("Floods in [northern Italy]", None),
        ("Floods here", PlaceTag("Texas, USA", "US", Kind.STATE, (-106.6, 25.8, -93.5, 36.5))),
    ]:
        assert resolve(geoparser.resolver, text, place_tag=tag)[1], text
        assert resolve(blocking, text, place_tag=tag)[1] is None, text
    assert resolve(blocking, "[building:Wimberley High School] in [Wimberley]")[1].name == "Wimberley"
