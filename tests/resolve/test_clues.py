"""What words, hashtags and handles that are no mention say about the names beside them."""

import pytest
from tests.resolve.world import pins, resolve


@pytest.mark.parametrize(
    ("plain", "hinted", "expected"),
    [
        ("Warning for [Birmingham]", "Tornado warning for [Birmingham]", "Birmingham, Alabama"),
        ("Smoke over [Penrith]", "Bushfire smoke over [Penrith]", "Penrith, New South Wales"),
        ("Shelter open in [Dickinson]", "Shelter open in [Dickinson] @abc13houston", "Dickinson, Texas"),
        ("Shelter open in [Dickinson]", "@BlakeKHOU shelter open in [Dickinson]", "Dickinson, Texas"),
        ("Roof down in [Hamburg]", "Roof down in [Hamburg] @wgrz", "Hamburg, New York"),
        ("Storm in #[lockport]", "Storm in #[lockport]ny", "Lockport, New York"),
        ("Crash in [Hanover]", "Crash in [Hanover] on MD-100", "Hanover, Maryland"),
    ],
)
def test_a_clue_picks_the_namesake(geoparser, plain, hinted, expected):
    assert pins(geoparser.resolver, plain) != [expected]
    assert pins(geoparser.resolver, hinted) == [expected]


@pytest.mark.parametrize(
    ("text", "country"),
    [
        ("[Paris] sends aid after the hurricane", "FR"),
        ("Tornado in [Birmingham], [England]", "GB"),
        ("Greetings from [Florence], [Italy] #alwx", "IT"),
        ("[London] is #onfire tonight", "GB"),
        ("Lunch in [Paris] with @dallas_fan", "FR"),
    ],
)
def test_a_clue_moves_no_famous_or_stated_place(geoparser, text, country):
    places, _ = resolve(geoparser.resolver, text)
    assert places[0].match.country == country


def test_a_name_that_holds_a_call_sign_is_no_clue(geoparser):
    assert pins(geoparser.resolver, "@kare11 snow in [Plymouth]") == ["Plymouth, Minnesota"]
    assert pins(geoparser.resolver, "@karen snow in [Plymouth]") == pins(geoparser.resolver, "Snow in [Plymouth]")


def test_a_clue_is_never_the_location(geoparser):
    assert resolve(geoparser.resolver, "Storm near [Zorvath] on MD-100 @abc13houston")[1] is None


def test_the_stump_of_a_cut_off_word_gets_no_pin(geoparser):
    assert pins(geoparser.resolver, "Floods in [Aba]") == ["Aba, Abia"]
    assert pins(geoparser.resolver, "Floods across much of [Aba]… https://t.co/a") == [None]
    assert pins(geoparser.resolver, "Floods across much of [Peru]… https://t.co/a") == ["Peru, PE"]
