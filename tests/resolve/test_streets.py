import pytest
from tests.resolve.world import pins, resolve

from placestream.places import Kind, Point
from placestream.resolve.geometry import distance_km

BALTIMORE, PRATT = "Baltimore, US-MD", "East Pratt Street, US-MD"
BOX = "-76.72,39.19,-76.52,39.38"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[street:Pratt St] is flooded", [None]),
        ("[building:Walters Art Museum] is shut", [None]),
        ("[street:Pratt St] in [Maryland]", [None, "Maryland, US"]),
        ("[street:Pratt St] in [Houston]", [None, "Houston, US-TX"]),
        ("[street:Pratt St] in [Baltimore]", [PRATT, BALTIMORE]),
        ("[street:400 block of E. Pratt St], [Baltimore]", [PRATT, BALTIMORE]),
        ("[street:Main St], [Baltimore]", ["Main Street, US-MD", BALTIMORE]),
        ("[street:Main St], [Portland]", ["Main Street, US-ME", "Portland, US-ME"]),
        ("[building:Corner Market] in [Baltimore]", [None, BALTIMORE]),
    ],
)
def test_a_street_or_building_resolves_only_near_an_anchor(resolver, text, expected):
    assert pins(resolver, text) == expected


def test_a_gps_fix_is_an_anchor_and_a_profile_is_not(resolver):
    assert pins(resolver, "[street:Pratt St] is flooded", gps=Point(39.3, -76.6)) == [PRATT]
    assert pins(resolver, "[street:Pratt St] is flooded", profile_location="Baltimore") == [None]


@pytest.mark.parametrize("area", [BOX, "US-MD"])
def test_the_area_anchors_a_street_unless_the_post_is_about_elsewhere(make_resolver, area):
    resolver = make_resolver(area=area)
    assert pins(resolver, "[street:Main St] is flooded") == ["Main Street, US-MD"]
    assert pins(resolver, "[street:Main St] in [Houston]") == [None, "Houston, US-TX"]
    assert pins(resolver, "[street:Main St] somewhere in [Texas]") == [None, "Texas, US"]
    assert pins(resolver, "Praying for [Boston]") == ["Boston, US-MA"]


@pytest.mark.parametrize(
    "text",
    [
        "Crash at [street:Pratt St] and [street:Light St] in [Baltimore]",
        "Crash at [street:Pratt & Light Streets] in [Baltimore]",
        "crash at pratt and light #[baltimore]",
        "[Baltimore]: corner of [Pratt] / Light St.",
    ],
)
def test_two_streets_resolve_to_their_crossing(resolver, text):
    places, location = resolve(resolver, text)
    assert (location.name, location.kind) == ("East Pratt Street & Light Street", Kind.STREET)
    assert distance_km(location.point, Point(39.2865, -76.613)) < 0.01
    assert [place.kind for place in places].count(Kind.STREET) == 2


def test_streets_that_do_not_meet_stay_apart(resolver):
    _, location = resolve(resolver, "[street:Pratt St] and [street:Main St] are shut in [Baltimore]")
    assert location.name in ("East Pratt Street", "Main Street")


@pytest.mark.parametrize(
    ("text", "lang", "found", "name"),
    [
        (
            "fire at the walters art museum, [baltimore]",
            "en",
            ["walters art museum", "baltimore"],
            "Walters Art Museum",
        ),
        ("Fire at [Walters] Art Museum, [Baltimore]", "en", ["Walters Art Museum", "Baltimore"], "Walters Art Museum"),
        ("Flood on [street:Pratt St Baltimore]", "en", ["Pratt St", "Baltimore"], "East Pratt Street"),
        ("Arde el [building:Teatro Regional de Talca]", "es", ["Teatro Regional de Talca"], "Teatro Regional"),
        ("no water and light in [Baltimore]", "en", ["Baltimore"], "Baltimore"),
        ("[street:Old Light Street Road], [Baltimore]", "en", ["Old Light Street Road", "Baltimore"], "Baltimore"),
    ],
)
def test_exact_names_near_an_anchor_mend_the_mentions(resolver, text, lang, found, name):
    places, location = resolve(resolver, text, lang)
    assert ([place.text for place in places], location.name) == (found, name)


def test_a_mark_that_ends_a_buildings_own_name_is_kept(resolver):
    assert pins(resolver, "[building:Peabody Library (Annex)], [Baltimore]")[0] == "Peabody Library (Annex), US-MD"
