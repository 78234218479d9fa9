"""Where the router sends posts of known language, and how fast: python benchmarks/routing.py DATA."""

import re
import time
from collections.abc import Callable
from pathlib import Path

import click

from placestream.cli.options import with_settings
from placestream.geoparser import BATCH_POSTS
from placestream.language.router import Route, Router
from placestream.posts.post import Post
from placestream.settings.geoparser import GeoparserSettings
from placestream.training.corpus import held_out, read_corpus, read_lines
from placestream.training.router.examples import HELD_OUT_SHARE, LANGUAGE_SETS

TWEET_SETS = ("en/train/humaid", "en/train/idrisi_re", "en/train/harveyner", "en/train/wnut16", "es/train/disasters")
HARDER: dict[str, Callable[[str], str]] = {
    "upper case": str.upper,
    "first four words": lambda text: " ".join(re.findall(r"(?<!\S)(?!RT\b|@|http)\S+", text)[:4]),
    "hashtags only": lambda text: " ".join(re.findall(r"#[^\W\d]\w+", text)),
}


def route(router: Router, texts: list[str]) -> list[Route]:
    posts = [Post("", text) for text in texts]
    return [r for i in range(0, len(posts), BATCH_POSTS) for r in router.route(posts[i : i + BATCH_POSTS])]


def report(router: Router, name: str, texts: list[str]) -> None:
    if not texts:
        return
    routes = route(router, texts)
    apart = [r for r, text in zip(routes, texts, strict=True) if held_out(text, HELD_OUT_SHARE)]
    cells = [sum(r.pack == pack for r in some) / len(some) for some in (routes, apart) for pack in ("en", "es", "")]
    print(f"{name:48}{len(texts):7}" + "".join(f"{cell:9.3f}" for cell in cells))


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--limit", type=int, help="The most posts in a row of the table.")
@with_settings(GeoparserSettings)
def main(data: Path, limit: int | None, settings: GeoparserSettings) -> None:
    started = time.process_time()
    router = Router(settings)
    print(f"start: {time.process_time() - started:.3f} CPU-seconds")
    for name in ("en/unlabelled/crisislex_t6", "es/unlabelled/chile2010"):
        texts = [post.text for post in read_corpus(data / f"{name}.jsonl")][:limit]
        started = time.process_time()
        route(router, texts)
        print(f"{name}: {(time.process_time() - started) / len(texts) * 1e6:.0f} µs of CPU a post")

    print(f"\n{'':55}{'all posts':>27}{'held-out half':>27}")
    print(f"{'':48}{'posts':>7}" + 2 * f"{'English':>9}{'Spanish':>9}{'neither':>9}")
    for name in LANGUAGE_SETS:
        rows = list(read_lines(data / "language" / f"{name}.jsonl"))
        for lang in ("es", "en", "pt", "ca", "gl", "eu", "en+es", "not-en", "fr", "it", "de", "tl", "ar"):
            report(router, f"{name} {lang}", [row["text"] for row in rows if row["lang"] == lang][:limit])
    for name in TWEET_SETS:
        texts = [post.text for post in read_corpus(data / f"{name}.jsonl") if post.places][:limit]
        report(router, f"{name}, with places", texts)
        for change, harder in HARDER.items():
            report(router, f"  {change}", [changed for text in texts if (changed := harder(text))])


if __name__ == "__main__":
    main()
