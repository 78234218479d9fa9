import asyncio
import contextlib
import json
import threading
from urllib.parse import urlencode, urlsplit
from urllib.request import urlopen

import pytest
from tests.gazetteer.small import build_from_rows
from tests.programs import require

from placestream.gazetteer.row import Row
from placestream.map.server import serve_map
from placestream.places import Kind
from placestream.settings.map import MapSettings

PATIENCE_S = 60


@pytest.fixture(scope="session")
def towns(tmp_path_factory):
    folder = tmp_path_factory.mktemp("map") / "gazetteer"
    rows = [
        Row("Mexico", Kind.COUNTRY, 23.0, -102.0, 800, 8.1, "MX"),
        Row("Austin", Kind.CITY, 30.267, -97.743, 15, 6.0, "US"),
        Row("Brookshire", Kind.CITY, 29.786, -95.951, 2, 3.7, "US"),
        Row("Madrid", Kind.CITY, 40.417, -3.703, 15, 6.5, "ES"),
    ]
    build_from_rows(rows, folder)
    return folder


class Served:
    """The real server on a thread, with a source that the test writes to."""

    def __init__(self, settings):
        self._loop = asyncio.new_event_loop()
        self._queue = asyncio.Queue()
        self._stack = contextlib.AsyncExitStack()
        self._thread = threading.Thread(target=self._loop.run_forever)
        self._thread.start()
        try:
            self.url = self._run(self._stack.enter_async_context(serve_map(settings, self._updates, "floods")))
        except BaseException:
            self.stop()
            raise
        self.port = urlsplit(self.url).port

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE_S)

    async def _updates(self):
        while True:
            update = await self._queue.get()
            try:
                if isinstance(update, Exception):
                    raise update
                yield update
            finally:
                self._queue.task_done()

    def put(self, updates):
        """Returns once the server has taken them all. An exception among them makes the source fail."""

        async def put_all():
            for update in updates:
                self._queue.put_nowait(update)
            await self._queue.join()

        self._run(put_all())

    def send(self, *records):
        self.put((b"key", record) for record in records)

    def delete(self, post_id):
        self.put([(str(post_id).encode(), None)])

    def get(self, path, **query):
        return urlopen(f"{self.url}{path}?{urlencode(query)}", timeout=PATIENCE_S)

    def view(self, **query):
        with self.get("api/view", **query) as response:
            return json.load(response)

    def ids(self, **query):
        return sorted(post["id"] for post in self.view(**query)["feed"])

    def stop(self):
        if self._thread.is_alive():
            self._run(self._stack.aclose())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()


@pytest.fixture
def serve(towns):
    with contextlib.ExitStack() as stack:

        def start(**settings):
            settings = {"map_port": 0, "gazetteer": towns} | settings
            served = Served(MapSettings(**{name: value for name, value in settings.items() if value is not None}))
            stack.callback(served.stop)
            return served

        yield start


@pytest.fixture
def served(serve):
    return serve()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect, sync_playwright

    path = require("chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails if its scripts throw or the content security policy has to stop something."""
    faults, pages = [], []

    def open_page(served, fragment="", width=1000, height=640):
        page = browser.new_page(viewport={"width": width, "height": height})
        pages.append(page)
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.goto(f"{served.url}#{fragment}")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
