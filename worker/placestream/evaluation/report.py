"""Running the geoparser over labelled files, and laying out the result."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from placestream.evaluation.compare import compare
from placestream.evaluation.labelled import LabelledPost, read_labelled
from placestream.evaluation.tally import EXTRACTION, RESOLUTION, Scores, Tally, mean
from placestream.geoparser import Geoparser
from placestream.posts.post import Post
from placestream.settings.posts import PostSettings

MEAN = "mean"

LabelledSets = dict[str, list[tuple[int, LabelledPost]]]


def read_sets(paths: Sequence[Path], settings: PostSettings) -> LabelledSets:
    """By the file's name without its ending, or by its path where that would not tell it from another row."""
    stems = [Path(path.name.removesuffix(".gz")).stem for path in paths]
    return {
        stem if [*stems, MEAN].count(stem) == 1 else str(path): read_labelled(path, settings)
        for stem, path in zip(stems, paths, strict=True)
    }


def evaluate(sets: LabelledSets, geoparser: Geoparser, on_errors: Callable[[str], None]) -> dict[str, Scores]:
    """A row per set, and their mean if there are several. `on_errors` gets a paragraph for each post with any."""
    rows = {}
    for name, labelled in sets.items():
        tally = Tally()
        results = geoparser.stream(Post(str(line), post.text) for line, post in labelled)
        for (line, post), located in zip(labelled, results, strict=True):
            comparison = compare(post, located.places)
            tally += comparison.tally
            if comparison.mistakes:
                heading = f"{name}, line {line}{f' (id {post.id!r})' if post.id else ''}: {post.text!r}"
                on_errors("\n".join([heading, *(f"  {kind}: {detail}" for kind, detail in comparison.mistakes)]))
        rows[name] = tally.scores()
    return rows | {MEAN: mean(rows.values())} if len(rows) > 1 else rows


def as_text(rows: dict[str, Scores]) -> str:
    """A table for extraction, and one for resolution of the sets that have coordinates."""
    tables = [_table("Extraction", rows, ("posts", *EXTRACTION))]
    if with_points := {name: row for name, row in rows.items() if row["geo_R"] is not None}:
        tables.append(_table("Resolution", with_points, RESOLUTION))
    return "\n\n".join("\n".join(table) for table in tables)


def _table(title: str, rows: dict[str, Scores], columns: Sequence[str]) -> Iterator[str]:
    lines = [[title, *columns]] + [[name, *(_cell(row[c]) for c in columns)] for name, row in rows.items()]
    first_width, *widths = (max(map(len, column)) for column in zip(*lines, strict=True))
    for first, *cells in lines:
        yield "  ".join([first.ljust(first_width), *map(str.rjust, cells, widths, strict=True)])


def _cell(score: float | None) -> str:
    return "-" if score is None else str(score) if isinstance(score, int) else f"{score:.3f}"
