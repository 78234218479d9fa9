"""The page in a real browser."""

import csv
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect
from tests.map.records import CONCEPCION, HOUSTON, KATY, TEXAS, record

from placestream.errors import PlacestreamError

OVER_TEXAS = "at=5/30.5/-98"
# The alpha of a canvas layer at a point of the screen.
OPACITY_AT = """([layer, x, y]) => {
    const tiles = [...document.querySelectorAll(`.leaflet-layer[style*="z-index: ${layer}"] canvas`)];
    for (const tile of tiles) {
        const { left, top, right, bottom } = tile.getBoundingClientRect();
        if (x >= left && x < right && y >= top && y < bottom)
            return tile.getContext("2d").getImageData(x - left, y - top, 1, 1).data[3];
    }
}"""
LAND, SHADING = 1, 3


def texts(page):
    return page.locator("#posts .text")


def test_posts_arrive_are_counted_once_and_go_when_deleted(served, visit):
    page = visit(served)
    expect(page.locator("#no-posts")).to_contain_text("Waiting for the first post")

    served.send(record(1), record(1), *(record(f"r{n % 4000}", repost_of=1) for n in range(4100)))
    expect(page.locator(".facts b")).to_have_text(["4,000 reposts"])
    expect(page.locator(".cluster")).to_have_text(["1↻4K"])
    expect(page.locator(".cluster")).to_be_in_viewport()

    served.send(record(2, CONCEPCION))
    expect(page.locator(".cluster")).to_have_count(2)  # the untouched map has widened to take it in

    served.delete(1)
    expect(texts(page)).to_have_text(["Flooding in Concepción"])
    expect(page.locator(".cluster")).to_have_text(["1"])


def test_markup_stays_text_and_highlights_count_code_points(serve, visit):
    served = serve(map_tiles_credit="<u>credit</u>")
    name, text = "<u>Houston</u>", "🌊🌊 <u>help</u> &amp; <script>document.title=1</script> in {} now"
    served.send(*(record(n, HOUSTON._replace(name=name, admin1="<u>x</u>"), text, lang="<u>") for n in (1, 2)))
    served.send(record(3, TEXAS._replace(name="<u>Texas</u>")))
    page = visit(served, OVER_TEXAS)

    expect(page.locator("mark")).to_have_text(["<u>Texas</u>", name, name])
    expect(texts(page).last).to_have_text(text.format(name))
    for selector in (".name.reported", "#rising-places", ".tag", ".credit"):
        expect(page.locator(selector)).to_contain_text("<u>")
    assert page.locator("body u, body script").count() == 0


def test_offline_map_has_land_and_names_and_shades_a_state_without_a_pin(served, visit):
    served.send(record(1, TEXAS))
    page = visit(served, OVER_TEXAS)
    expect(page.locator(".anchor .name", has_text="Mexico")).to_be_visible()
    expect(page.locator(".tag")).to_have_text("Texas 1")
    assert page.locator(".cluster").count() == 0

    tag = page.locator(".tag").bounding_box()
    x, y = tag["x"] + tag["width"] / 2, tag["y"] + tag["height"] / 2
    panhandle, mexico, gulf = (x - 68, y - 130), (x - 60, y + 75), (x + 150, y + 140)
    assert [page.evaluate(OPACITY_AT, [LAND, *at]) for at in (mexico, gulf)] == [255, 0]
    # A circle of the state's size would take in the second point and miss the first.
    assert [page.evaluate(OPACITY_AT, [SHADING, *at]) > 0 for at in (panhandle, mexico)] == [True, False]
    requested = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    assert all(url.startswith(served.url) for url in requested)


def test_cluster_opens_and_a_marker_narrows_the_feed(served, visit):
    served.send(record(1, HOUSTON), record(2, HOUSTON), record(3, KATY), record(4, None))
    page = visit(served, OVER_TEXAS)
    page.get_by_role("button", name="Houston, Texas, US and nearby: 3 posts").click()
    page.get_by_role("button", name="Katy, Texas, US: 1 post").press("Enter")
    expect(page.locator("#feed-title")).to_have_text("1 post about Katy")

    page.click("#back")
    page.get_by_text("1 not on the map").click()
    expect(page.locator("mark.unplaced")).to_have_text(["Elm St"])

    page.locator("#rising-places button", has_text="Houston").click()
    expect(page.locator("#feed-title")).to_have_text("2 posts about Houston")


def test_filters_narrow_the_view_survive_a_reload_and_shape_the_downloads(served, visit):
    served.send(
        record("kept", text="=1+1 inundación en {}", lang="es"),
        record("share", text="=1+1 inundación en {}", lang="es", repost_of="kept"),
        record("english", text="inundacion in {}"),
        record("old", text="inundación en {}", lang="es", age_s=4000),
        record("unsure", text="inundación en {}", lang="es", confidence=0.5),
        record("state", TEXAS, "inundación en {}", lang="es"),
        record("other", text="sol en {}", lang="es"),
        record("far", CONCEPCION, "inundación en {}", lang="es"),
    )
    page = visit(served, OVER_TEXAS)
    expect(texts(page)).to_have_count(6)
    choices = {"Language": "Spanish", "Time": "Last hour", "Confidence": "80% or more", "Kind of place": "Towns"}
    for left, (label, option) in zip((5, 4, 3, 2), choices.items(), strict=True):
        page.get_by_label(label, exact=True).select_option(label=option)
        expect(texts(page)).to_have_count(left)
    page.get_by_label("Search posts").fill("inundacion")
    expect(texts(page)).to_have_count(1)
    page.reload()
    expect(texts(page)).to_have_text(["=1+1 inundación en Houston"])

    def download(name):
        with page.expect_download() as started:
            page.get_by_role("link", name=name).click()
        return started.value.path().read_text("utf-8-sig")

    [feature] = json.loads(download("GeoJSON"))["features"]
    assert (feature["geometry"]["coordinates"], feature["properties"]["reposts"]) == ([HOUSTON.lon, HOUSTON.lat], 1)
    [row] = csv.DictReader(download("CSV").splitlines())
    assert (row["id"], row["text"], row["reposts"]) == ("kept", "'=1+1 inundación en Houston", "1")

    page.click("#clear-filters")
    expect(texts(page)).to_have_count(6)


def test_feed_holds_still_while_it_is_read_yet_drops_deleted_posts(served, visit):
    served.send(*(record(n, text=f"Report {n} from {{}}", age_s=100 + n) for n in range(60)))
    page = visit(served, OVER_TEXAS)
    with page.expect_request(re.compile("until=")):
        page.click("#more")
    expect(texts(page)).to_have_count(60)

    served.send(record("new", text="Just in from {}"))
    served.delete(0)
    expect(page.locator("#waiting")).to_have_text("↑ 1 new post")
    expect(texts(page).first).to_have_text("Report 1 from Houston")
    page.click("#waiting")
    expect(texts(page).first).to_have_text("Just in from Houston")


def test_page_says_when_it_is_stale_and_recovers_by_itself(serve, visit):
    first = serve()
    first.send(record(1, HOUSTON))
    page = visit(first, OVER_TEXAS)
    expect(page.locator("#state")).to_have_text("Live")

    first.put([PlacestreamError("the broker is away")])
    expect(page.locator("#trouble")).to_contain_text("the broker is away")
    first.send(record(2, HOUSTON))
    expect(page.locator("#trouble")).to_be_hidden()

    first.stop()
    expect(page.locator("#state")).to_have_text("Offline")
    serve(map_port=first.port).send(record(3, KATY))
    expect(texts(page)).to_have_text(["Flooding in Katy"])
    expect(page.locator("#state")).to_have_text("Live")


@pytest.fixture
def tile_server():
    class Tiles(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "image/svg+xml")
            self.end_headers()
            self.wfile.write(b'<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>')

    with HTTPServer(("127.0.0.1", 0), Tiles) as server:
        threading.Thread(target=server.serve_forever).start()
        yield SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}")
        server.shutdown()


def test_tile_server_is_drawn_and_credited(tile_server, serve, visit):
    page = visit(serve(map_tiles=tile_server.url + "/{z}/{x}/{y}.svg", map_tiles_credit="© Our tiles"), OVER_TEXAS)
    expect(page.locator(f'img.leaflet-tile-loaded[src="{tile_server.url}/5/7/13.svg"]')).to_be_visible()
    expect(page.locator(".credit")).to_contain_text("© Our tiles")


def test_phone_shows_map_and_feed_without_scrolling_sideways(served, visit):
    served.send(record(1, text="{} " + "x" * 500))
    page = visit(served, width=360, height=720)
    expect(page.locator(".cluster")).to_be_in_viewport()
    expect(page.locator("mark")).to_be_in_viewport()
    page.click("#show-filters")
    page.get_by_label("Search posts").fill("nothing")
    expect(page.locator("#show-filters")).to_have_text("Filters (1)")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
