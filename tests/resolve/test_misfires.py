"""Ordinary wording that looks like what a rule is for."""

import pytest
from tests.resolve.world import pins, resolve

from placestream.places import Kind, Point
from placestream.posts.post import PlaceTag


@pytest.mark.parametrize(
    ("text", "name", "country"),
    [
        ("Protests in [Athens], Al Jazeera reports", "Athens", "GR"),
        ("Floods In [London], Oh No!", "London", "GB"),
        ("Tornado in [Athens], Ga Police say", "Athens", "US"),
        ("Flooding in [Norfolk] and [Suffolk] counties, [UK]", "Norfolk", "GB"),
        ("Warning for [Norfolk] and [Suffolk] counties", "Norfolk County", "US"),
        ("Protest at [building:Buffalo City Hall]", "Buffalo", "US"),
        ("Protest at [building:Kansas City Hall]", "Kansas City", "US"),
        ("EUR/USD at 1.0845/1.0850 in [London]", "London", "GB"),
        ("Hurricane 600 miles east of [Bermuda]", "600 mi E of Bermuda", "BM"),
        ("Hurricane 600 miles east of [Florida]", "Florida", "US"),
        ("Quake hits northern [California]", "Northern California", "US"),
        ("Floods in south-east #[Queensland]", "South East Queensland", "AU"),
        ("Sismo en el sur de [Chile]", "Southern Chile", "CL"),
        ("Floods in northern and southern [Italy]", "Italy", "IT"),
        ("Lluvias de norte a sur de [Chile]", "Chile", "CL"),
        ("Wind and rain in southern [Florida]", "South Florida", "US"),
        ("Floods in [SE Qld]", "South East Queensland", "AU"),
        ("Quake 7 km from [Indios], [Guayanilla], [Puerto Rico]", "Indios", "PR"),
        ("Quake in [building:Puerto Rico Region]", "Puerto Rico", "PR"),
        ("Skiing at [Zorvath Ridge], [NY]", "New York", "US"),
        ("Storm floods [Sardinia], 16 dead: [ROME] (AP)", "Sardegna", "IT"),
        ("51 killed in [Oklahoma]: [MOORE], [Okla]. (AP)", "Moore", "US"),
        ("Tornado Warning for [Saunders County] by NWS [Omaha]", "Saunders County", "US"),
        ("Storm north of [Cuba]", "Cuba", "CU"),
        ("Huracán al sur de [Cuba]", "Cuba", "CU"),
    ],
)
def test_the_location_follows_what_the_words_mean(geoparser, text, name, country):
    _, location = resolve(geoparser.resolver, text)
    assert (location.name, location.country) == (name, country)


@pytest.mark.parametrize("office", ["[Omaha]", "[Omaha], [NE]", "[Dallas]/[Fort Worth]"])
def test_the_office_that_issues_a_warning_is_not_its_location(geoparser, office):
    places, location = resolve(geoparser.resolver, f"Flood Warning issued June 14 by NWS {office}")
    assert places[0].match and location is None


@pytest.mark.parametrize(
    ("text", "pinned"),
    [
        ("choque en la [Boyacá] con calle 138", False),
        ("choque en la carrera 50 con [Américas]", False),
        ("lluvias en [Boyacá] con calles inundadas", True),
        ("la carretera que une Tunja con [Boyacá]", True),
    ],
)
def test_a_spanish_street_that_crosses_another_is_not_its_namesake(geoparser, text, pinned):
    assert any(pins(geoparser.resolver, text, "es")) is pinned


def test_a_misspelt_country_is_no_code_and_topic(geoparser):
    assert resolve(geoparser.resolver, "Pray for #Ukrain today") == ((), None)
    assert resolve(geoparser.resolver, "Pray for #UKrain today")[1].country == "GB"


def test_coordinates_may_follow_a_row_of_dots(resolver):
    assert resolve(resolver, "LOCATION...25.1N 80.3W")[1].point == Point(25.1, -80.3)


def test_a_country_s_tag_is_not_pinned_at_the_middle_of_its_box(resolver):
    tag = PlaceTag("United States", "US", Kind.COUNTRY, (-179.2, 13.2, 179.9, 71.4))
    assert resolve(resolver, "rain", place_tag=tag)[1].point == Point(38, -97)


def test_no_name_runs_over_a_full_stop(make_resolver, tmp_path):
    (tmp_path / "places.csv").write_text("name,lat,lon\nZone A,29.7,-95.3\nMass. General,42.36,-71.07\n")
    resolver = make_resolver(places=tmp_path / "places.csv")
    assert pins(resolver, "Leave the flood zone. A man drowned") == []
    assert len(pins(resolver, "From Zone A to Mass. General")) == 2
    assert pins(resolver, "Broken water main. Street flooded in [Baltimore]") == ["Baltimore, US-MD"]


def test_a_street_is_in_the_town_said_after_it(resolver):
    assert pins(resolver, "[Baltimore] crews at [street:Main St] in [Houston]")[1] is None


@pytest.mark.parametrize(("text", "found"), [("Donate to the Red Cross", 0), ("Cots at the Red Cross", 1)])
def test_a_building_named_in_everyday_words_needs_a_word_of_place(resolver, text, found):
    assert pins(resolver, f"{text}, [Baltimore]").count("Red Cross, US-MD") == found
