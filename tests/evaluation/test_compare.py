import pytest

from placestream.evaluation.compare import compare
from placestream.evaluation.labelled import LabelledPost
from placestream.evaluation.tally import Tally, mean
from placestream.places import Kind, Match, Place

TEXT = "Shut: #Main St. in Spring, Texas, USA"
KM_PER_DEGREE = 111.195


def span(name):
    return {"start": TEXT.index(name), "end": TEXT.index(name) + len(name)}


def found(name, north_km=None, kind=Kind.CITY, country="US", geonames_id=None):
    """A place pinned so far north of 30, -95, or not pinned."""
    match = north_km is not None and Match(name, None, country, geonames_id, 30 + north_km / KM_PER_DEGREE, -95, 1, 1)
    return Place(name, **span(name), kind=kind, confidence=1, match=match or None)


def outcome(labels, places):
    result = compare(LabelledPost(text=TEXT, places=labels), places)
    return result.tally.scores(), [mistake.kind for mistake in result.mistakes]


@pytest.mark.parametrize(
    ("labelled", "got", "f1", "paper_f1", "mistakes"),
    [
        (["Spring", "Texas"], ["Spring", "Texas"], 1, 1, []),
        (["Spring", "Texas"], ["Spring"], 2 / 3, 2 / 3, ["missed"]),
        (["Spring"], ["Shut", "Spring"], 2 / 3, 2 / 3, ["extra"]),
        (["Main St"], ["Main St."], 1, 1, []),
        (["Main St"], ["#Main St"], 0, 1, ["wrong span"]),
        (["Main St", "USA"], ["Main", "USA"], 1 / 2, 2 / 3, ["wrong span"]),
        (["Spring", "Texas", "USA"], ["Spring, Texas", "USA"], 2 / 5, 1 / 2, ["wrong span", "wrong span"]),
        ([], [], None, None, []),
    ],
)
def test_extraction_by_the_exact_rule_and_the_papers(labelled, got, f1, paper_f1, mistakes):
    scores, said = outcome([span(name) for name in labelled], [found(name) for name in got])
    assert (scores["F1"], scores["paper_F1"], said) == (f1, paper_f1, mistakes)
    assert scores["all_right"] == (not mistakes)


@pytest.mark.parametrize("got", [[], [found("Spring", 0)]])
def test_a_doubtful_label_counts_neither_way(got):
    scores, said = outcome([span("Spring") | {"kind": "maybe"}], got)
    assert (scores["F1"], scores["all_right"], said) == (None, 1, [])


def test_fine_recall_counts_streets_and_buildings_alone():
    labels = [span("Main St") | {"kind": "street"}, span("Shut") | {"kind": "building"}, span("USA")]
    assert outcome(labels, [found("Main St"), found("USA")])[0]["fine_R"] == 0.5


@pytest.mark.parametrize(
    ("off_km", "within", "mistakes"),
    [
        (0.9, [1, 1, 1], []),
        (1.1, [0, 1, 1], []),
        (160, [0, 0, 1], []),
        (162, [0, 0, 0], ["wrong place"]),
        (None, [0, 0, 0], ["unresolved"]),
    ],
)
def test_resolution_at_each_distance(off_km, within, mistakes):
    scores, said = outcome([span("Spring") | {"lat": 30, "lon": -95}], [found("Spring", off_km)])
    assert [scores[f"acc_{km}km"] for km in (1, 10, 161)] == within
    assert (scores["geo_acc"], said) == (within[-1], mistakes)


@pytest.mark.parametrize(
    ("label", "place", "right"),
    [
        ({"geonames_id": 7}, found("Texas", 500, geonames_id=7), 1),
        ({"level": "country", "country": "US"}, found("Texas", 500, Kind.COUNTRY), 1),
        ({"level": "country", "country": "MX"}, found("Texas", 5, Kind.COUNTRY), 0),
        ({"kind": "State", "bbox": [25, 37, -107, -93]}, found("Texas", 500, Kind.STATE), 1),
        ({"kind": "State", "bbox": [25, 37, -107, -93]}, found("Texas", 500, Kind.CITY), 0),
        ({"within_km": 40}, found("Texas", 50), 0),
    ],
)
def test_identity_level_and_the_labels_own_tolerance_come_before_distance(label, place, right):
    assert outcome([span("Texas") | {"lat": 30, "lon": -95} | label], [place])[0]["geo_acc"] == right


def test_the_three_resolution_scores_differ_in_what_they_are_a_share_of():
    labels = [span(name) | {"lat": 30, "lon": -95} for name in ("Main", "Spring", "Texas", "USA")]
    scores, _ = outcome(labels, [found("Spring", 0), found("Texas", 500), found("USA")])
    assert (scores["geo_P"], scores["geo_acc"], scores["geo_R"]) == (1 / 2, 1 / 3, 1 / 4)


def test_a_pin_on_no_label_or_on_one_that_must_have_none_is_false():
    labels = [span("Spring") | {"no_match": True}, span("Texas")]
    scores, said = outcome(labels, [found("Shut", 0), found("Spring", 0), found("Texas", 0)])
    assert (scores["false_pin"], said) == (2 / 3, ["extra", "false pin"])


def test_the_mean_weighs_sets_alike_and_passes_over_scores_that_a_set_lacks():
    large, small = Tally(posts=9, labelled=90, exact=90, fine=2, fine_exact=1), Tally(posts=1, labelled=1)
    row = mean([large.scores(), small.scores()])
    assert (row["posts"], row["R"], row["fine_R"], row["geo_R"]) == (10, 0.5, 0.5, None)
