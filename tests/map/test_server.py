import socket
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from tests.map.records import record

from placestream.errors import PlacestreamError
from placestream.settings.load import load_settings
from placestream.settings.map import MapSettings


def status(served, path="", host=None):
    try:
        return urlopen(Request(served.url + path, headers={"Host": host} if host else {})).status
    except HTTPError as error:
        return error.code


def test_listens_on_loopback_by_default(served):
    assert served.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("localhost:9000", 200),
        ("[::1]:8077", 200),
        ("Map.Example.org", 200),
        ("other.example.org", 421),
        ("localhost.example.org", 421),
        ("localhost:port", 421),
    ],
)
@pytest.mark.parametrize(
    "allowed", ["a.example.org, map.example.org", ["a.example.org", "https://map.example.org:8443"]]
)
def test_answers_only_to_its_own_names(serve, allowed, host, expected):
    assert status(serve(map_allowed_hosts=allowed), "api/view", host) == expected


def test_policy_admits_no_origin_but_the_tile_server(serve):
    headers = serve(map_tiles="https://{s}.tiles.example.org/{z}/{x}/{y}.png?key=k").get("").headers
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self'; img-src 'self' data: https://*.tiles.example.org;")
    assert "unsafe" not in policy


@pytest.mark.parametrize(
    "url", ["tiles.example.org/{z}/{x}/{y}", "https://example.org/{z}/{x}", "https://a;b/{z}{x}{y}"]
)
def test_bad_tile_address_is_refused_with_the_form_it_needs(url):
    with pytest.raises(PlacestreamError, match=r"--map-tiles: .*\{z\}, \{x\} and \{y\}"):
        load_settings(MapSettings, {"map_tiles": url})


@pytest.mark.parametrize("query", ["box=1,2,3", "box=nan,0,1,1", "zoom=999", "limit=100000", "minutes=soon"])
def test_bad_query_is_refused(served, query):
    assert status(served, f"api/view?{query}") == 400


def test_nothing_is_sent_again_until_something_changes(served):
    seen = served.view()["stamp"]
    # The stamp also moves on with the clock, at most once in these two tries.
    assert 204 in (status(served, f"api/view?seen={seen}"), status(served, f"api/view?seen={served.view()['stamp']}"))
    served.send(record(1))
    assert served.ids(seen=seen) == ["1"]


def test_busy_port_is_an_error_if_chosen_and_passed_over_if_the_default(serve):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(PlacestreamError, match="cannot listen"):
        serve(map_port=taken.getsockname()[1])
    assert serve(map_port=None).port != serve(map_port=None).port
