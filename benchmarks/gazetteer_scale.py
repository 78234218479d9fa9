"""Builds a gazetteer from a generated GeoNames dump, and compares its look-ups with the default gazetteer's.

    python benchmarks/gazetteer_scale.py --rows 13000000 POSTS.jsonl

POSTS.jsonl has labelled posts: lines of {"text", "lang", "places": [{"text"}]}. Times are CPU time.
"""

import argparse
import gc
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from placestream import Geoparser
from placestream.gazetteer.entry import MINOR_PROMINENCE
from placestream.gazetteer.index import Gazetteer, open_gazetteer
from placestream.places import Kind
from placestream.text.frequency import zipf_table
from placestream.text.tokens import name_key, tokenise

# Class, code and pattern of a name, in roughly the shares that GeoNames' classes have.
FEATURES = [
    *[("P", "PPL", "{}")] * 8,
    ("S", "SCH", "{} Elementary School"),
    ("S", "CH", "Saint {} Church"),
    ("S", "FRM", "{}"),
    ("S", "HTL", "Hotel {}"),
    ("H", "STM", "{} Creek"),
    ("H", "STM", "Río de {}"),
    ("H", "LK", "Lake {}"),
    ("H", "STM", "{}"),
    ("T", "MT", "Cerro {}"),
    ("T", "HLL", "{}"),
    ("L", "PRK", "{} Park"),
    ("A", "ADM4", "{}"),
]
NAMESAKES, ORDINARY_WORDS = 0.10, 0.02  # shares of rows named as a real town, and as a common word
ROUNDS, CHUNK = 15, 256


def dump_lines(rows: int, default: Gazetteer) -> Iterator[str]:
    """Places scattered around real towns. A third have another name in Latin letters, and one in Cyrillic."""
    chance = random.Random(1).random
    # Not the minor villages: they would spread the namesakes over names that posts seldom use.
    towns = [entry for entry in default.entries() if entry.kind is Kind.CITY and entry.prominence >= MINOR_PROMINENCE]
    words = [word.title() for word, zipf in zipf_table("en").items() if zipf >= 3 and word.isalpha()]
    heads, tails = [town.name[:5].strip() for town in towns], [town.name[-5:].lower().strip() for town in towns]
    for number in range(rows):
        town, draw = towns[int(chance() * len(towns))], chance()
        group, code, pattern = FEATURES[int(chance() * len(FEATURES))]
        if draw < NAMESAKES:
            stem = towns[int(chance() * len(towns))].name
        elif draw < NAMESAKES + ORDINARY_WORDS:
            stem = words[int(chance() * len(words))]
        else:
            stem = heads[int(chance() * len(heads))] + tails[int(chance() * len(tails))]
        name = pattern.format(stem)
        others = f"{name},{name}a,Нагольная" if number % 3 == 0 else ""
        lat, lon = town.lat * 0.999 + chance() / 20, town.lon * 0.999 + chance() / 20
        yield (
            f"{20_000_000 + number}\t{name}\t{name}\t{others}\t{lat:.5f}\t{lon:.5f}\t{group}\t{code}\t"
            f"{town.country}\t\t{town.admin1_code or ''}\t{town.admin2_code or ''}\t\t\t0\t"
            "\t100\tEtc/UTC\t2024-01-01\n"
        )


def build(dump: Path, folder: Path) -> None:
    started = time.monotonic()
    child = subprocess.Popen([sys.executable, "-m", "placestream", "gazetteer", "build", "--out", folder, dump])
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit("the build failed")
    print(
        f"build: {(usage.ru_utime + usage.ru_stime) / 60:.1f} CPU-minutes, {(time.monotonic() - started) / 60:.1f} wall"
    )
    print(f"peak memory: {usage.ru_maxrss / 2**20:.2f} GiB")
    print(f"on disk: {sum(file.stat().st_size for file in folder.iterdir()) / 2**30:.2f} GiB", flush=True)


def compare(default: Path, large: Path, posts: list[dict]) -> None:
    """The best of several rounds. Each opens the gazetteer anew, so its caches start empty.

    A look-up reads the likeliest entry, and the others when they are asked for. One job asks for them all.
    """
    tokens = [tokenise(post["text"], post["lang"]).keys for post in posts]
    names = [[name_key(place["text"]) for place in post["places"]] for post in posts]
    mentions = [name for own in names for name in own]
    distinct = list(dict.fromkeys(mentions))
    jobs: dict[str, tuple[Callable[[Gazetteer], object], int]] = {
        "scan and look-ups, a post": (
            lambda it: [(it.scan(keys), [*map(it.lookup, own)]) for keys, own in zip(tokens, names, strict=True)],
            len(posts),
        ),
        "scan, a post": (lambda it: [*map(it.scan, tokens)], len(posts)),
        "look-up, a mention": (lambda it: [*map(it.lookup, mentions)], len(mentions)),
        "look-up, a name not seen before": (lambda it: [*map(it.lookup, distinct)], len(distinct)),
        "the same, reading every entry": (lambda it: [[*it.lookup(name)] for name in distinct], len(distinct)),
        "opening": (lambda it: Gazetteer(it.folder), 1),
    }
    for label, (job, count) in jobs.items():
        best = dict.fromkeys((default, large), float("inf"))
        for folder in (default, large) * ROUNDS:
            gazetteer = Gazetteer(folder)
            gc.collect()  # or the last gazetteer would be unmapped in this one's time
            started = time.process_time()
            job(gazetteer)
            best[folder] = min(best[folder], (time.process_time() - started) / count * 1e6)
        print(
            f"{label}: {best[default]:.1f} µs default, {best[large]:.1f} µs large, {best[large] / best[default]:.2f}x"
        )
    compare_pipelines(default, large, [post["text"] for post in posts])
    for label, gazetteer in (("default", Gazetteer(default)), ("large", Gazetteer(large))):
        hits = sum(len(gazetteer.scan(keys)) for keys in tokens) / len(posts)
        entries = sum(len(gazetteer.lookup(name)) for name in distinct) / len(distinct)
        print(f"{label}: {len(gazetteer):,} entries, {hits:.2f} scan hits a post, {entries:.1f} entries a name")


def compare_pipelines(default: Path, large: Path, texts: list[str]) -> None:
    """Each chunk goes through both in turn. The first loads the models and is not timed."""
    parsers = {folder: Geoparser(gazetteer=folder, repeat_cache=0) for folder in (default, large)}
    spent = dict.fromkeys(parsers, 0.0)
    for first in range(0, len(texts), CHUNK):
        for folder, parser in parsers.items():
            started = time.process_time()
            parser.locate(texts[first : first + CHUNK])
            if first:
                spent[folder] += (time.process_time() - started) / (len(texts) - CHUNK) * 1e6
    ratio = spent[large] / spent[default]
    print(f"whole pipeline, a post: {spent[default]:.0f} µs default, {spent[large]:.0f} µs large, {ratio:.2f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("posts", type=Path)
    parser.add_argument("--rows", type=int, default=13_000_000)
    parser.add_argument("--keep", type=Path, help="build here and keep it; if it is there, only time its look-ups")
    arguments = parser.parse_args()
    posts = [json.loads(line) for line in arguments.posts.read_bytes().splitlines()]
    default = open_gazetteer()
    with tempfile.TemporaryDirectory() as scratch:
        dump, folder = Path(scratch, "generated.txt"), arguments.keep or Path(scratch, "gazetteer")
        if not folder.exists():
            with dump.open("w", encoding="utf-8") as file:
                file.writelines(dump_lines(arguments.rows, default))
            build(dump, folder)
        compare(default.folder, folder, posts)


if __name__ == "__main__":
    main()
