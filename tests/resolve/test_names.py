import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.resolve.world import marked, pins, resolve

from placestream.places import Kind, Mention, Point
from placestream.posts.post import PlaceTag, Post

PARIS, PARIS_TX, TEXAS = "Paris, FR-11", "Paris, US-TX", "Texas, US"
HOUSTON = "Houston, US-TX"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Hail in [Paris]", [PARIS]),
        ("Hail in [Paris], [Texas]", [PARIS_TX, TEXAS]),
        ("hail in [paris] [tx]", [PARIS_TX, TEXAS]),
        ("Hail in [Paris] ([Texas])", [PARIS_TX, TEXAS]),
        ("[Savannah], [Georgia]", ["Savannah, US-GA", "Georgia, US"]),
        ("[Toledo], [ES]", ["Toledo, ES-CM", "Spain, ES"]),
        ("[Tbilisi], [Georgia]", ["Tbilisi, GE-51", "Georgia, GE"]),
        ("[Portland], [OR] and [Portland], [ME]", ["Portland, US-OR", "Oregon, US", "Portland, US-ME", "Maine, US"]),
        ("Trees down from [Portland] to [Lewiston]", ["Portland, US-ME", "Lewiston, US-ME"]),
        ("[Paris], [Texas] was hit. Roads into [Paris] are shut", [PARIS_TX, TEXAS, PARIS_TX]),
        ("Aid from [China], [Texas] and [France]", ["China, CN", TEXAS, "France, FR"]),
        ("[Houston] sends crews to [China]", [HOUSTON, "China, CN"]),
    ],
)
def test_the_names_of_a_post_settle_each_other(resolver, text, expected):
    assert pins(resolver, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Storm near [Clinton]", [None]),
        ("Flood in [Clinton], [Kenya]", [None, "Kenya, KE"]),
        ("Flood in [Lewiston], [Oregon]", [None, "Oregon, US"]),
        ("Flood at [Zorvath Creek]", [None]),
        ("The [Cedar River] is rising", [None]),
    ],
)
def test_a_doubtful_or_unknown_name_gets_no_pin(resolver, text, expected):
    assert pins(resolver, text) == expected


@pytest.mark.parametrize(
    ("name", "lang", "expected"),
    [
        ("downtown Houston", "en", HOUSTON),
        ("the greater Houston area", "en", HOUSTON),
        ("Houstons", "en", HOUSTON),
        ("City of Houston", "en", HOUSTON),
        ("Harris Co.", "en", "Harris County, US-TX"),
        ("rural Texas", "en", TEXAS),
        ("downtownhouston", "en", HOUSTON),
        ("houstonarea", "en", HOUSTON),
        ("Chilean city of Talca", "en", "Talca, CL-ML"),
        ("\u200bHouston/", "en", HOUSTON),
        ("Southern Maine University", "en", "University of Southern Maine, US-ME"),
        ("building:Univ. of Southern Maine campus", "en", "University of Southern Maine, US-ME"),
        ("Región del Maule", "es", "Maule, CL"),
        ("sur de Chile", "es", "Chile, CL"),
        ("PuertoMontt", "es", "Puerto Montt, CL-LL"),
        ("Pto. Montt", "es", "Puerto Montt, CL-LL"),
        ("Talcahuno", "es", "Talcahuano, CL-BI"),
        ("Chileeee", "es", "Chile, CL"),
        ("Toledo", "es", "Toledo, ES-CM"),
        ("Toledo", "en", "Toledo, US-OH"),
    ],
)
def test_a_name_is_found_as_people_write_it(resolver, name, lang, expected):
    assert pins(resolver, f"[{name}]", lang) == [expected]


def test_a_village_needs_the_post_to_speak_for_it_where_a_city_has_its_name(resolver):
    assert pins(resolver, "Water over the road in [Kendalia], [TX]") == ["Kendalia, US-TX", TEXAS]
    assert pins(resolver, "[Baltimore], [Maine]") == ["Baltimore, US-ME", "Maine, US"]
    assert pins(resolver, "Crews from [Maine] reach [Baltimore]") == ["Maine, US", "Baltimore, US-MD"]


def test_a_county_called_by_a_common_word_is_known_by_its_company(resolver):
    assert pins(resolver, "Hail in [Andrews] and [Martin] counties")[1] == "Martin County, US-TX"
    assert pins(resolver, "Hail in [Martin]") == [None]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[Texas's Harris County]", [TEXAS, "Harris County, US-TX"]),
        ("[Chiles Talca]", ["Chile, CL", "Talca, CL-ML"]),
        ("[Zorvath, Kenya]", [None, "Kenya, KE"]),
    ],
)
def test_a_name_that_holds_its_state_or_country_is_two_places(resolver, text, expected):
    assert pins(resolver, text) == expected


def test_a_demonym_is_not_pinned_on_a_town_that_it_spells(resolver):
    assert pins(resolver, "[Canadian] wildfires") == [None]
    assert pins(resolver, "Fire near [Canadian], [TX]") == ["Canadian, US-TX", TEXAS]


def test_a_word_beside_a_name_says_which_kind_of_place_it_is(resolver):
    assert pins(resolver, "the Republic of [Georgia]") == ["Georgia, GE"]
    assert pins(resolver, "el estado de [Georgia]", "es") == ["Georgia, US"]


def test_a_demonym_breaks_a_tie(resolver):
    assert pins(resolver, "sin luz en [San Javier]", "es") == [None]
    assert pins(resolver, "los chilenos siguen sin luz en [San Javier]", "es") == ["San Javier, CL-ML"]


def test_a_demonym_is_a_pin_only_when_the_setting_makes_it_a_mention(resolver, make_resolver):
    assert pins(resolver, "los [chilenos]", "es") == [None]
    assert pins(make_resolver(demonym_mentions=True), "los [chilenos]", "es") == ["Chile, CL"]


@pytest.mark.parametrize(
    "text", ["Hail in [Paris Texas] now", "Hail in [Paris, TX] now", "Hail #[paristx]", "Hail in [Paris], Texas now"]
)
def test_a_pair_that_the_extractor_fused_or_cut_short_is_mended(resolver, text):
    assert pins(resolver, text) == [PARIS_TX, TEXAS]


def test_a_word_after_the_comma_is_not_taken_for_a_state(resolver):
    assert pins(resolver, "Snow in [Portland], Me and mine are fine") == ["Portland, US-OR"]


def test_a_doubtful_mention_needs_a_well_known_place(resolver):
    assert pins(resolver, "[Cedar]") == ["Cedar, US-TX"]
    assert pins(resolver, "[Cedar]", confidence=0.5) == [None]
    assert pins(resolver, "[Houston]", confidence=0.5) == [HOUSTON]


@pytest.mark.parametrize(
    "fields",
    [
        {"gps": Point(33.67, -95.55)},
        {"place_tag": PlaceTag("Paris, TX", "US", Kind.CITY, (-95.63, 33.61, -95.48, 33.72))},
        {"place_tag": PlaceTag("Paris, TX")},
    ],
)
def test_where_a_post_was_sent_from_picks_a_namesake_but_overrules_nothing_said(resolver, fields):
    assert pins(resolver, "Hail in [Paris]", **fields) == [PARIS_TX]
    assert pins(resolver, "Thinking of [Paris], [France]", **fields) == [PARIS, "France, FR"]


def test_a_profile_breaks_a_tie_but_does_not_outweigh_fame_or_become_a_pin(resolver):
    assert pins(resolver, "Storm near [Clinton]", profile_location="Lewiston, ME 🦞") == ["Clinton, US-ME"]
    assert pins(resolver, "Hail in [Paris]", profile_location="Houston, TX") == [PARIS]
    assert resolve(resolver, "Hail here", profile_location="Houston, TX") == ((), None)


def test_an_explanation_adds_up_to_the_probabilities(resolver, make_resolver):
    assert resolve(resolver, "[Paris], [Texas]")[0][0].candidates is None
    paris = resolve(make_resolver(explain=True), "[Paris], [Texas]")[0][0]
    assert [candidate.match.country for candidate in paris.candidates] == ["US", "FR"]
    assert paris.candidates[0].evidence["place, then what it is in"] > 0
    odds = [math.exp(sum(evidence.values())) for evidence in (*(c.evidence for c in paris.candidates), paris.unlisted)]
    assert paris.match.confidence == pytest.approx(odds[0] / sum(odds), abs=0.01)


def test_a_result_does_not_depend_on_earlier_posts(resolver, make_resolver):
    texts = ["[Paris], [Texas]", "[Paris]", "[Clinton] and [Lewiston]", "[Clinton]", "[building:Hospital de Talca]"]
    fresh = [resolve(make_resolver(), text) for text in texts]
    assert [resolve(resolver, text) for text in texts * 2] == fresh * 2


def test_thousands_of_mentions_each_keep_their_own_state(resolver):
    post, mentions = marked("[Portland], [ME]; [Paris], [TX]; " * 1000)
    places, location = resolver.resolve(post, "en", mentions)
    assert [place.match.admin1 for place in places] == ["US-ME", "Maine", "US-TX", "Texas"] * 1000
    assert location.kind is Kind.CITY


PIECES = [
    "Paris",
    "TX",
    "Pratt",
    "St",
    "Baltimore",
    "de",
    "and",
    "la",
    ",",
    ".",
    " ",
    " ",
    "#",
    "9km NE of ",
    "İ",
    "1.5",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5), st.none() | st.sampled_from(Kind)))
)
def test_places_are_ordered_apart_and_slice_any_text(resolver, parts):
    text, mentions = "", []
    for pieces, kind in parts:
        start, text = len(text), text + " ".join(pieces)
        if kind:
            mentions.append(Mention(start, len(text), kind, 0.9))
        text += " "
    places, _ = resolver.resolve(Post("1", text, gps=Point(39.29, -76.61)), "en", mentions)
    assert all(place.text == text[place.start : place.end] != "" for place in places)
    assert all(one.end <= other.start for one, other in pairwise(places))
