"""Places in hashtags that the extractor passed over or cut short."""

import pytest
from tests.resolve.world import pins, resolve


@pytest.mark.parametrize(
    ("tag", "lang", "word", "place"),
    [
        ("#iawx", "en", "ia", "Iowa"),
        ("# okwx", "en", "ok", "Oklahoma"),
        ("#lawx", "en", "la", "Louisiana"),
        ("#abflood2013", "en", "ab", "Alberta"),
        ("#ymmfire", "en", "ymm", "Fort McMurray"),
        ("#eqnz", "en", "nz", "New Zealand"),
        ("#rescuePH", "en", "PH", "Philippines"),
        ("#OKstrong", "en", "OK", "Oklahoma"),
        ("#HoustonStrong", "en", "Houston", "Houston"),
        ("#temblorpr", "es", "pr", "Puerto Rico"),
    ],
)
def test_the_place_beside_a_topic_is_found(geoparser, tag, lang, word, place):
    (found,), location = resolve(geoparser.resolver, f"Stay safe {tag}", lang=lang)
    assert (found.text, found.match.name, location.name) == (word, place, place)


@pytest.mark.parametrize(
    "tag",
    ["#onfire", "#carfire", "#campfire", "#usnews", "#prayforus", "#patriots", "#ArmStrong", "#ecflood", "x.org/#txwx"],
)
def test_a_word_or_a_foreign_code_beside_a_topic_is_no_place(geoparser, tag):
    assert resolve(geoparser.resolver, f"Stay safe {tag}") == ((), None)


@pytest.mark.parametrize("ending", ["…", " ..."])
def test_what_is_left_of_a_cut_off_hashtag_is_no_code(geoparser, ending):
    assert resolve(geoparser.resolver, f"So sad #PrayForSa{ending}") == ((), None)


def test_a_code_picks_the_namesake_and_leaves_the_location_to_it(geoparser):
    assert pins(geoparser.resolver, "Trees down in [Florence] #alwx") == ["Florence, Alabama", "Alabama, US"]
    assert resolve(geoparser.resolver, "#qldfloods sandbags in [Ipswich]")[1].admin1 == "Queensland"
    assert resolve(geoparser.resolver, "#qldfloods sandbags in [Ipswich]")[1].name == "Ipswich"


def test_a_tag_that_the_extractor_found_is_reported_once(geoparser):
    assert pins(geoparser.resolver, "Hail #[tx]wx #[Houston]Strong") == ["Texas, US", "Houston, Texas"]


def test_a_states_code_does_not_turn_its_name_into_its_city(geoparser):
    assert pins(geoparser.resolver, "#PrayFor[Oklahoma] #okwx") == ["Oklahoma, US", "Oklahoma, US"]


def test_a_name_cut_from_a_longer_one_is_made_whole(geoparser):
    (found,), _ = resolve(geoparser.resolver, "Pray for #[Aba]cos")
    assert (found.text, found.match.country) == ("Abacos", "BS")


def test_a_weather_channel_is_not_the_location_of_a_post_that_names_another_place(geoparser):
    assert resolve(geoparser.resolver, "Tornado warning: [Brazoria County] #houwx")[1].name == "Brazoria County"
