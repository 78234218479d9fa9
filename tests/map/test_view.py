import itertools
import json
import math
import random

import pytest
from tests.map.records import APIA, CONCEPCION, HOUSTON, KATY, SUVA, TEXAS, record

from placestream.map.markers import CLUSTER_PX
from placestream.places import Kind

AROUND_HOUSTON = "-96.2,29.4,-95,30.1"


@pytest.fixture
def mixed(served):
    served.send(
        record("houston", HOUSTON, "Boats needed in {}", age_s=30),
        record("katy", KATY, "Road closed in {}", age_s=1200, confidence=0.6),
        record("texas", TEXAS, age_s=7200),
        record("chile", CONCEPCION, "Réplica fuerte en {}", lang="es", age_s=60),
        record("street", None, "Boats on {}"),
    )
    return served


@pytest.mark.parametrize(
    ("query", "ids"),
    [
        ({}, "chile houston katy texas"),
        ({"minutes": 15}, "chile houston"),
        ({"lang": "es"}, "chile"),
        ({"kind": "state,region"}, "texas"),
        ({"confidence": 0.8}, "chile houston texas"),
        ({"text": "REPLICA concepcion"}, "chile"),
        ({"text": "texas road"}, "katy"),
        ({"text": ".*"}, ""),
        ({"box": "-100,26,-92,33"}, "houston katy texas"),
        ({"box": "-97,27,-90,32"}, "houston katy texas"),
        ({"box": AROUND_HOUSTON}, "houston katy"),
        ({"box": "-98.8,31,-98.7,31.1"}, ""),
        ({"unpinned": "true", "text": "boats"}, "street"),
        ({"focus": "-99,29,-95,32"}, "houston katy"),
        ({"focus": "-99,29,-95,32", "focus_kind": "state"}, "texas"),
    ],
)
def test_query_selects(mixed, query, ids):
    assert mixed.ids(**query) == ids.split()


def test_every_post_is_accounted_for_and_the_newest_comes_first(mixed):
    view = mixed.view(box=AROUND_HOUSTON)
    assert (view["held"], view["listed"], view["elsewhere"], view["unpinned"]) == (5, 2, 2, 1)
    assert [post["id"] for post in view["feed"]] == ["houston", "katy"]


def test_near_pins_cluster_on_the_busiest_until_zoomed_in(served):
    served.send(record(1, KATY), record(2, HOUSTON), record(3, HOUSTON))
    assert [(c["name"], c["posts"]) for c in served.view(zoom=4)["clusters"]] == [("Houston", 3)]
    assert [(c["name"], c["posts"]) for c in served.view(zoom=10)["clusters"]] == [("Houston", 2), ("Katy", 1)]


def test_clusters_keep_apart_and_lose_no_post(served):
    rng = random.Random(1)
    spots = (HOUSTON._replace(lat=rng.uniform(40, 60), lon=rng.uniform(-15, 15)) for _ in range(1000))
    served.send(*(record(n, spot) for n, spot in enumerate(spots)))
    clusters = served.view(zoom=5)["clusters"]
    nearest = min(math.hypot(a["lon"] - b["lon"], a["y"] - b["y"]) for a, b in itertools.combinations(clusters, 2))
    assert nearest * 256 * 2**5 / 360 >= CLUSTER_PX
    assert sum(cluster["posts"] for cluster in clusters) == 1000


def test_coarse_places_are_areas_and_never_join_a_cluster(served):
    river = HOUSTON._replace(name="Brazos", kind=Kind.NATURAL, radius_km=300)
    served.send(record(1, TEXAS), record(2, HOUSTON), record(3, river))
    view = served.view(zoom=1)
    assert {area["name"] for area in view["areas"]} == {"Texas", "Brazos"}
    assert [cluster["posts"] for cluster in view["clusters"]] == [1]


def test_view_across_the_date_line_holds_both_sides(served):
    served.send(record(1, SUVA), record(2, APIA), record(3, HOUSTON))
    clusters = served.view(box="170,-25,195,-10", zoom=6)["clusters"]
    assert {c["name"]: round(c["drawn_lon"]) for c in clusters} == {"Suva": 178, "Apia": 188}


def rising(served):
    return [(place["name"], place["recent"]) for place in served.view()["rising"]["places"]]


def test_burst_rises_but_a_steadily_busy_place_and_a_shared_post_do_not(served):
    served.send(*(record(f"h{n}", HOUSTON, age_s=15 + 30 * n) for n in range(120)))
    served.send(*(record(f"k{n}", KATY, age_s=60 * n) for n in range(5)))
    served.send(*(record(f"r{n}", CONCEPCION, repost_of="c") for n in range(50)))
    assert rising(served) == [("Katy", 5)]


def test_full_window_does_not_make_a_steady_place_rise(serve):
    served = serve(map_window=100)
    served.send(*(record(n, HOUSTON, age_s=600 - 2 * n) for n in range(300)))
    assert rising(served) == []


def test_replay_of_the_past_is_timed_from_its_newest_post(served):
    year_s = 365 * 86400
    served.send(record(1, age_s=year_s + 4000), record(2, age_s=year_s + 100), record(3, age_s=year_s))
    assert (served.ids(minutes=5), rising(served)) == (["2", "3"], [("Houston", 2)])


def test_post_from_the_future_or_without_a_time_is_dated_on_arrival(served):
    served.send(record(1, age_s=-86400 * 30), record(2, age_s=None), record(3, age_s=60))
    assert served.ids(minutes=5) == ["1", "2", "3"]
    assert served.view()["newest"] <= served.view()["clock"]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda r: r.pop("places"),
        lambda r: r.update(schema_version=2),
        lambda r: r.update(created_at="yesterday"),
        lambda r: r["location"]["point"].update(lat=91),
        lambda r: r["location"].update(radius_km=float("nan")),
        lambda r: r.update(later_field=float("inf")),
        lambda r: r["places"][0].update(confidence="0.5"),
    ],
)
def test_spoilt_record_is_counted_and_the_map_goes_on(served, spoil):
    spoilt = json.loads(record("bad"))
    spoil(spoilt)
    served.send(json.dumps(spoilt).encode(), b"\xff not json", b"[]", record("good"))
    assert (served.ids(), served.view()["source"]["unreadable"]) == (["good"], 3)


def test_original_record_with_its_profile_is_not_served(served):
    served.send(json.dumps(json.loads(record(1)) | {"original": {"user": {"name": "private"}}}).encode())
    for path in ("api/view", "api/posts.geojson", "api/posts.csv"):
        assert b"private" not in served.get(path).read()


def test_names_come_with_the_zoom_and_the_view(served):
    def names(**query):
        return [label["name"] for label in json.load(served.get("api/labels", **query))]

    assert names(zoom=2) == ["Mexico"]
    assert names(zoom=8, box="-110,20,-90,35") == ["Austin", "Brookshire"]
