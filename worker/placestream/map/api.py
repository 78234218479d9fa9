"""What the page asks of the server. Every request stands alone, so a page that lost its connection just asks again."""

import asyncio
import secrets
from datetime import UTC, datetime

import ujson
from aiohttp import web
from pydantic import ValidationError

from placestream.gazetteer.index import open_gazetteer
from placestream.map.feed import Feed
from placestream.map.labels import Labels
from placestream.map.query import Query
from placestream.map.view import View
from placestream.posts.export import FORMATS, export
from placestream.settings.map import MapSettings
from placestream.validation import problems

# With nothing arriving, ages and the time filter still move on. The page is redrawn for them this often.
IDLE_REFRESH_S = 15
DOWNLOADS = {"geojson": "application/geo+json", "csv": "text/csv"}  # media types by suffix


class Api:
    def __init__(self, feed: Feed, settings: MapSettings) -> None:
        self._feed, self._settings = feed, settings
        self._run = secrets.token_hex(4)
        self._labels: asyncio.Task[Labels] | None = None

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/api/config", self._config),
            web.get("/api/view", self._view),
            web.get("/api/labels", self._names),
            web.get(f"/api/posts.{{format:{'|'.join(DOWNLOADS)}}}", self._download),
        ]

    async def _config(self, request: web.Request) -> web.Response:
        return _json({"tiles": self._settings.map_tiles, "tiles_credit": self._settings.map_tiles_credit})

    async def _view(self, request: web.Request) -> web.Response:
        """Answers 204 when nothing has changed since the answer whose `stamp` the page passes as `seen`."""
        feed, now = self._feed, self._feed.now()
        state = (feed.window.changes, feed.unreadable, feed.trouble, (now or 0) // IDLE_REFRESH_S)
        stamp = f"{self._run}.{hash(state)}"
        if request.query.get("seen") == stamp:
            return web.Response(status=204)
        source = {"title": feed.title, "live": now is not None, "trouble": feed.trouble, "unreadable": feed.unreadable}
        summary = View(feed.window, _query(request), now).summary()
        return _json({"stamp": stamp, "run": self._run, "source": source} | summary)

    async def _names(self, request: web.Request) -> web.Response:
        query = _query(request)
        self._labels = self._labels or asyncio.create_task(asyncio.to_thread(self._read_labels))
        return _json((await asyncio.shield(self._labels)).within(query.box, query.zoom))

    def _read_labels(self) -> Labels:
        return Labels(open_gazetteer(self._settings.gazetteer).entries())

    async def _download(self, request: web.Request) -> web.Response:
        suffix = request.match_info["format"]
        records = View(self._feed.window, _query(request), self._feed.now()).records()
        name = f"placestream-{datetime.now(UTC):%Y%m%d-%H%M%S}.{suffix}"
        return web.Response(
            body=FORMATS[suffix].mark + await asyncio.to_thread(b"".join, export(records, suffix, extra=["reposts"])),
            content_type=DOWNLOADS[suffix],
            charset="utf-8",
            headers={"Content-Disposition": f'attachment; filename="{name}"'},
        )


def _query(request: web.Request) -> Query:
    try:
        return Query.model_validate(dict(request.query))
    except ValidationError as error:
        raise web.HTTPBadRequest(text="; ".join(problems(error))) from None


def _json(value: object) -> web.Response:
    return web.json_response(value, dumps=ujson.dumps)
