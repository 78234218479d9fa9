import json

import pytest
from pydantic import ValidationError
from tests.resolve.world import pins, resolve

from placestream.errors import PlacestreamError
from placestream.places import Point
from placestream.resolve.resolver import Resolver

TEXAS = {
    "type": "Polygon",
    "coordinates": [[[-106, 32], [-97, 26], [-93.5, 29.5], [-94, 34], [-103, 36.5], [-106, 32]]],
}


@pytest.fixture(params=["US-TX", "us-tx; KE", "Texas", "-106,26,-93.5,36.5", "-106; 26; -93,5; 36,5", "file", "list"])
def texas(request, tmp_path):
    if request.param == "list":
        return [-106, 26, -93.5, 36.5]
    if request.param != "file":
        return request.param
    path = tmp_path / "area.geojson"
    path.write_text(json.dumps({"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": TEXAS}]}))
    return path


def test_the_area_picks_a_namesake_but_overrules_nothing_said(make_resolver, texas):
    resolver = make_resolver(area=texas)
    assert pins(resolver, "Hail in [Paris]") == ["Paris, US-TX"]
    assert pins(resolver, "Storm near [Clinton]") == ["Clinton, US-TX"]
    assert pins(resolver, "Hail in [Paris], [France]") == ["Paris, FR-11", "France, FR"]
    assert pins(resolver, "Hail in [Paris] [France]", gps=Point(33.66, -95.56)) == ["Paris, FR-11", "France, FR"]
    assert pins(resolver, "Flood in [Clinton], [Kenya]") == [None, "Kenya, KE"]
    assert pins(resolver, "Quake in [China]") == ["China, CN"]


def test_a_wide_area_does_not_outweigh_fame(make_resolver):
    assert pins(make_resolver(area="US"), "Hail in [Paris]") in ([None], ["Paris, FR-11"])


def test_only_admits_the_posts_located_inside(make_resolver, texas):
    only, prefer = make_resolver(area=texas, area_mode="only"), make_resolver(area=texas)
    for text, gps, inside in [
        ("Flood in [Houston]", None, True),
        ("Flood in [Baltimore]", Point(29.7, -95.4), False),
        ("Flood here", Point(29.7, -95.4), True),
        ("Flood here", Point(39.3, -76.6), False),
        ("Flood here", None, False),
    ]:
        _, location = resolve(only, text, gps=gps)
        assert only.admits(location) is inside, text
        assert prefer.admits(location)


def test_a_box_may_cross_the_180th_meridian(make_resolver):
    resolver = make_resolver(area="176,-20,-178,-15")
    inside = [resolve(resolver, "", gps=Point(-17, lon))[1].in_area for lon in (177, -179, -170, 0)]
    assert inside == [True, True, False, False]


@pytest.mark.parametrize(
    ("area", "message"),
    [
        ("1,2,3", "four numbers"),
        ("29,-96,30,-95", "longitude first"),
        ("-95,29,-96,30", "inside out"),
        ("-96,30,-95,29", "inside out"),
        ("US-XX", "'US-XX' is no country or region"),
        ("Georgia", "the name of a"),
        ("missing.geojson", "No such file"),
    ],
)
def test_a_bad_area_is_refused_with_the_cause(make_resolver, area, message):
    with pytest.raises(PlacestreamError, match=message):
        make_resolver(area=area)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("{", "not GeoJSON"),
        ("[]", "should hold a FeatureCollection"),
        ('{"type": "Point", "coordinates": [1, 2]}', "no polygon"),
        ('{"type": "Feature", "geometry": null}', "feature 1 has no geometry"),
        ('{"type": "Polygon", "coordinates": [[1, 2]]}', "not a GeoJSON geometry"),
        ('{"type": "Polygon", "coordinates": [[[3e5, 3e6], [4e5, 3e6], [4e5, 4e6], [3e5, 3e6]]]}', "WGS 84"),
    ],
)
def test_a_bad_polygon_file_is_refused_with_the_cause(make_resolver, tmp_path, content, message):
    (tmp_path / "area.json").write_text(content)
    with pytest.raises(PlacestreamError, match=message):
        make_resolver(area=tmp_path / "area.json")


def test_only_needs_an_area(make_resolver):
    with pytest.raises(ValidationError, match="needs an --area"):
        make_resolver(area_mode="only")


@pytest.mark.parametrize("area", ["PR", "US-PR", "Puerto Rico"])
def test_a_territory_holds_its_towns_by_either_code_or_its_name(geoparser, area):
    resolver = Resolver(geoparser.gazetteer, geoparser.settings.model_copy(update={"area": area}))
    assert resolve(resolver, "Flooding in [Ponce]")[1].in_area


@pytest.mark.parametrize(
    ("area", "inside", "outside"),
    [
        ("US-TX", ["SE Texas", "North Texas", "Central Texas", "southwest Texas"], ["Northern California", "USA"]),
        ("IT", ["northern Italy", "Lake Garda"], ["northern Spain", "Lake Victoria"]),
    ],
)
def test_a_side_or_a_water_of_a_division_is_inside_it(geoparser, area, inside, outside):
    resolver = Resolver(geoparser.gazetteer, geoparser.settings.model_copy(update={"area": area}))
    found = {name: resolve(resolver, f"Flooding in [{name}]")[1].in_area for name in inside + outside}
    assert found == dict.fromkeys(inside, True) | dict.fromkeys(outside, False)


@pytest.mark.parametrize(
    ("area", "message"),
    [("Texas, USA", "Texas lies in USA"), ("TX,LA", "LA may be Laos or Louisiana. Write Laos or US-LA")],
)
def test_a_list_with_two_readings_is_refused(geoparser, area, message):
    with pytest.raises(PlacestreamError, match=message):
        Resolver(geoparser.gazetteer, geoparser.settings.model_copy(update={"area": area}))
