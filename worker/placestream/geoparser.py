"""The stages in order: the library's entry point."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from placestream.crf.parser import CrfGeoparser
from placestream.gazetteer.index import Gazetteer, open_gazetteer
from placestream.gazpne.candidates import Classified
from placestream.gazpne.extractor import GazPne
from placestream.language.router import Route, Router
from placestream.language.translation import TranslationRoute
from placestream.places import Mention
from placestream.posts.located import Extractor, LocatedPost
from placestream.posts.post import Post
from placestream.posts.reader import as_posts
from placestream.recent import Recent
from placestream.resolve.resolver import Resolver
from placestream.settings.geoparser import GeoparserSettings

# Posts that `locate` takes through the stages together. The encoder runs once for each length of post in them.
BATCH_POSTS = 1024
_BATCH_CHARACTERS = 200_000  # so that long posts take no more memory than tweets
# Longer texts are seldom reposted whole, and leaving them out bounds the cache in bytes as well as entries.
_LONGEST_CACHED_TEXT = 1000


@dataclass(slots=True)
class Batch:
    """Posts on their way through the stages. Each stage fills its own slots."""

    posts: Sequence[Post]
    routes: list[Route] = field(default_factory=list)
    # Model output by route and text. None stands for a text that its path has yet to read.
    mentions: dict[tuple[Route, str], Sequence[Mention] | None] = field(default_factory=dict)
    classified: Classified | None = None
    located: list[LocatedPost] = field(default_factory=list)

    def unread(self, extractor: Extractor) -> list[tuple[Route, str]]:
        return [key for key, found in self.mentions.items() if found is None and key[0].extractor is extractor]


def batched(posts: Iterable[Post]) -> Iterator[list[Post]]:
    batch, characters = [], 0
    for post in posts:
        batch.append(post)
        characters += len(post.text)
        if len(batch) == BATCH_POSTS or characters >= _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


class Geoparser:
    """Finds and resolves the places in posts.

    Takes a `GeoparserSettings`, or its fields as keywords: `Geoparser(area="US")`. Making one loads the models
    and, the first time on a machine, builds the default gazetteer.
    """

    def __init__(self, settings: GeoparserSettings | None = None, **options: Any) -> None:
        if settings is not None and options:
            raise TypeError("give Geoparser either settings or keywords, not both")
        self.settings = settings = settings or GeoparserSettings(**options)
        self.gazetteer: Gazetteer = open_gazetteer(settings.gazetteer)
        self.resolver = Resolver(self.gazetteer, settings)
        self._router = Router(settings)
        self._gazpne = GazPne(self.gazetteer, settings)
        self._crf = CrfGeoparser(self.gazetteer, settings)
        self._cache = Recent[tuple[Route, str], Sequence[Mention]](settings.repeat_cache)
        self.stages: dict[str, Callable[[Batch], None]] = {
            "route": self._route,
            "classify": self._classify,
            "disambiguate": self._disambiguate,
            "crf": self._tag,
        }
        if settings.translate_spanish or settings.translate_other:
            self._translation = TranslationRoute(settings, self._gazpne.find, self.gazetteer)
            self.stages["translate"] = self._translate
        self.stages["resolve"] = self._resolve

    def locate(self, posts: Iterable[str | bytes | dict[str, Any] | Post]) -> list[LocatedPost]:
        """One result per post, in order, placed or not.

        A string is a post's text. Bytes or a dict are a raw record in any format that the worker reads: a page
        gives all its posts, and a notice none.
        """
        return list(self.stream(posts))

    def stream(self, posts: Iterable[str | bytes | dict[str, Any] | Post]) -> Iterator[LocatedPost]:
        """As `locate`, but lazily and in constant memory."""
        if isinstance(posts, str | bytes | dict | Post):
            posts = [posts]
        for chunk in batched(as_posts(posts, self.settings)):
            batch = Batch(chunk)
            for stage in self.stages.values():
                stage(batch)
            yield from batch.located

    def _route(self, batch: Batch) -> None:
        batch.routes = self._router.route(batch.posts)
        for post, route in zip(batch.posts, batch.routes, strict=True):
            key = (route, post.text)
            batch.mentions[key] = self._cache.get(key) if route.extractor else ()

    def _classify(self, batch: Batch) -> None:
        if unread := batch.unread(Extractor.GAZPNE2):
            batch.classified = self._gazpne.classify([text for _, text in unread])

    def _disambiguate(self, batch: Batch) -> None:
        if batch.classified is not None:
            self._fill(batch, batch.unread(Extractor.GAZPNE2), self._gazpne.disambiguate(batch.classified))
            batch.classified = None

    def _tag(self, batch: Batch) -> None:
        unread = batch.unread(Extractor.CRF)
        for pack in {route.pack for route, _ in unread}:
            keys = [(route, text) for route, text in unread if route.pack == pack]
            self._fill(batch, keys, self._crf.find_all([text for _, text in keys], pack))

    def _translate(self, batch: Batch) -> None:
        if unread := batch.unread(Extractor.TRANSLATED):
            texts, langs = [text for _, text in unread], [route.lang for route, _ in unread]
            self._fill(batch, unread, self._translation.find(texts, langs))

    def _fill(self, batch: Batch, keys: list[tuple[Route, str]], found: Sequence[Sequence[Mention]]) -> None:
        for key, mentions in zip(keys, found, strict=True):
            batch.mentions[key] = mentions
            if len(key[1]) <= _LONGEST_CACHED_TEXT:
                self._cache.put(key, mentions)

    def _resolve(self, batch: Batch) -> None:
        batch.located = []
        for post, route in zip(batch.posts, batch.routes, strict=True):
            mentions = batch.mentions[route, post.text]
            assert mentions is not None, "resolve ran before the post's language path"
            places, location = self.resolver.resolve(post, route.lang, mentions)
            by_gazpne = route.extractor in (Extractor.GAZPNE2, Extractor.TRANSLATED)
            disambiguator = self.settings.disambiguator if by_gazpne else None
            batch.located.append(LocatedPost(post, route.lang, route.extractor, disambiguator, places, location))
