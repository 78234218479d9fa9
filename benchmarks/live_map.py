"""The map with a full window: CPU time in the server and in the page. Run as `python -m benchmarks.live_map`.

Posts lie on the gazetteer's places by a long-tailed law, and a tenth have GPS points of their own. While the page is
measured, 300 more arrive each second. CPU time is reported because it holds on a busy machine; frame rates do not.
"""

import argparse
import asyncio
import heapq
import itertools
import json
import random
import shutil
import statistics
import time

import psutil
from playwright.async_api import async_playwright
from tests.map.records import Known, record

from placestream.gazetteer.index import open_gazetteer
from placestream.map.feed import Feed
from placestream.map.query import Query
from placestream.map.server import serve_feed
from placestream.map.view import View
from placestream.places import Kind
from placestream.settings.map import MapSettings

RATE = 300
TEXT = "The water is still rising around {} and neighbours are asking for boats, please share if you can help #flood"
VIEWS = {
    "world": Query(zoom=2),
    "region": Query.model_validate({"zoom": 6, "box": "-10,35,12,50"}),
    "text search": Query(zoom=2, text="boats please"),
}


def records(posts):
    rng = random.Random(0)
    entries = heapq.nlargest(20_000, open_gazetteer().entries(), key=lambda entry: entry.prominence)
    places = [Known(e.name, e.kind, e.lat, e.lon, e.radius_km, e.admin1, e.country, e.geonames_id) for e in entries]
    for number in itertools.count():
        place = places[int(len(places) ** rng.random()) - 1]
        if number % 10 == 0:
            place = Known("GPS", Kind.OTHER, place.lat + rng.gauss(0, 0.1), place.lon, 0.05)
        yield record(number, place, TEXT, age_s=max(posts - number, 0) * 3600 / posts)


def cpu_ms(work):
    started = time.thread_time()
    work()
    return (time.thread_time() - started) * 1000


async def measure_page(url):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        page = await browser.new_page(viewport={"width": 1360, "height": 800})
        await page.goto(url + "#at=4/45/10")
        await page.wait_for_selector(".anchor .name", timeout=120_000)
        await browser.start_tracing(page=page, categories=["toplevel", "devtools.timeline"])
        started = time.monotonic()
        await page.mouse.move(500, 400)
        for step in range(4):
            await page.mouse.down()
            await page.mouse.move(500 + (-1) ** step * 200, 400, steps=15)
            await page.mouse.up()
            await asyncio.sleep(2)
            await page.click(".leaflet-control-zoom-out" if step < 2 else ".leaflet-control-zoom-in")
            await asyncio.sleep(2)
            await page.mouse.move(500, 400)
        seconds = time.monotonic() - started
        events = json.loads(await browser.stop_tracing())["traceEvents"]
        threads = {(e["pid"], e["tid"]) for e in events if e["name"] == "FunctionCall"}
        tasks = [
            e.get("tdur", 0) / 1000
            for e in events
            if e["name"] == "ThreadControllerImpl::RunTask" and (e["pid"], e["tid"]) in threads
        ]
        print(f"page, four drags and four zooms in {seconds:.0f} s: main thread busy for {sum(tasks) / 1000:.1f} s")
        print(f"  {len(tasks)} tasks: {sum(ms > 16.7 for ms in tasks)} over a frame (16.7 ms), ", end="")
        print(f"{sum(ms > 50 for ms in tasks)} over 50 ms, longest {max(tasks):.0f} ms")
        print(f"  {await page.evaluate('document.querySelectorAll(`*`).length')} elements")


async def main(posts):
    source = records(posts)
    backlog = list(itertools.islice(source, posts))
    filled = asyncio.Event()

    async def updates():
        before, started = psutil.Process().memory_info().rss, time.thread_time()
        for value in backlog:
            yield None, value
        print(f"server, taking in: {posts / (time.thread_time() - started):,.0f} records per CPU-second")
        print(f"server, the window: {(psutil.Process().memory_info().rss - before) / 1e6:.0f} MB")
        filled.set()
        while True:
            for value in itertools.islice(source, RATE // 10):
                yield None, value
            await asyncio.sleep(0.1)

    feed = Feed(posts, "benchmark", updates)
    async with serve_feed(MapSettings(map_port=0), feed) as url:
        await filled.wait()
        for name, query in VIEWS.items():
            times = [cpu_ms(lambda q=query: View(feed.window, q, feed.now()).summary()) for _ in range(9)]
            print(f"server, one view ({name}): {statistics.median(times):.0f} ms")
        await measure_page(url)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=50_000)
    asyncio.run(main(parser.parse_args().posts))
