"""What each parser of the CRF path adds, and how it carries to a new disaster: python benchmarks/spanish.py DATA.

Trains two more taggers, or five with --cross-validate, at about 15 CPU-seconds each.
"""

import random
import tempfile
import time
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

import click

from placestream.crf.evidence import Examiner
from placestream.crf.lexicon import Lexicon
from placestream.crf.merge import merge
from placestream.crf.pack import load_pack
from placestream.crf.tagger import Tagger, lexicon_name, model_name
from placestream.evaluation.compare import compare
from placestream.evaluation.labelled import Label, LabelledPost
from placestream.evaluation.tally import Tally
from placestream.gazetteer.index import open_gazetteer
from placestream.models import SHIPPED
from placestream.places import Kind, Mention, Place
from placestream.training import corpus
from placestream.training.crf.fit import fit
from placestream.training.crf.invent import plain
from placestream.training.crf.spanish import disaster_posts, hard_posts, spanish_examples
from placestream.training.crf.spanish_names import SpanishNames

KINDS = {"toponym": Kind.OTHER, "street": Kind.STREET, "building": Kind.BUILDING}
CHILE = "2010_Chile_earthquake"
FOLDS = 3
TIMED_POSTS = 10_000

Finder = Callable[[str], list[Mention]]


def merged(examiner: Examiner, tagger: Tagger) -> Finder:
    def find(text: str) -> list[Mention]:
        post, spans, items = examiner.examine(text)
        return merge(post, tagger.tag(items, spans))

    return find


def tagger_alone(examiner: Examiner, tagger: Tagger) -> Finder:
    def find(text: str) -> list[Mention]:
        post, _, items = examiner.examine(text)
        return merge(post, tagger.tag(items, ()), least_confidence=0)

    return find


def rules_alone(examiner: Examiner, *kinds: Kind) -> Finder:
    """Every match of the gazetteer and of the patterns of those kinds. The longer wins an overlap."""

    def find(text: str) -> list[Mention]:
        post, spans, _ = examiner.examine(text)
        return merge(post, {span: 1.0 for span in spans if span.kind in (Kind.OTHER, *kinds)})

    return find


def report(name: str, runs: Iterable[tuple[Finder, list[corpus.LabelledPost]]]) -> None:
    """A row of exact-span scores, and of precision / recall for each kind. A span of the wrong kind still counts."""
    tally, counts = Tally(), Counter[tuple[str, Kind]]()
    for find, posts in runs:
        for post in posts:
            labels = [Label(start=span.start, end=span.end, kind=span.kind) for span in post.places]
            found = [Place(post.text[m.start : m.end], m.start, m.end, m.kind, 1, None) for m in find(post.text)]
            whole = LabelledPost(text=post.text, places=labels)
            tally += compare(whole, found).tally
            for word, kind in KINDS.items():
                own = compare(whole, [place for place in found if place.kind is kind]).tally
                wanted = compare(
                    LabelledPost(text=post.text, places=[x for x in labels if x.kind == word]), found
                ).tally
                counts.update({("found", kind): own.found, ("right", kind): own.exact})
                counts.update({("labelled", kind): wanted.labelled, ("recalled", kind): wanted.exact})
    scores = tally.scores()
    cells = [f"{scores[column] or 0:.3f}" for column in ("P", "R", "F1", "fine_R")]
    for kind in KINDS.values():
        precision = f"{counts['right', kind] / counts['found', kind]:.2f}" if counts["found", kind] else "-"
        cells.append(f"{precision} / {counts['recalled', kind] / counts['labelled', kind]:.2f}")
    sizes = " + ".join(str(counts["labelled", kind]) for kind in KINDS.values())
    click.echo(f"| {name} | {' | '.join(cells)} | {sizes} |")


def flattened(posts: list[corpus.LabelledPost]) -> list[corpus.LabelledPost]:
    return [replace(post, text=plain(post.text)) for post in posts]


def time_per_post(find: Finder, data: Path) -> None:
    files = sorted((data / "es" / "unlabelled").glob("*.jsonl"))
    texts = sorted({row["text"] for path in files for row in corpus.read_lines(path)})
    texts = random.Random(0).sample(texts, min(TIMED_POSTS, len(texts)))
    find("Carga el separador de #hashtags")
    started = time.process_time()
    for text in texts:
        find(text)
    click.echo(f"{(time.process_time() - started) / len(texts) * 1e6:.0f} µs a post, caches empty at the start\n")


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--cross-validate", is_flag=True, help="Score folds of the training posts too. Tune on these only.")
def main(data: Path, cross_validate: bool) -> None:
    gazetteer, pack, lexicon = open_gazetteer(), load_pack("es"), Lexicon(SHIPPED / lexicon_name("es"))
    examiner, shipped = Examiner(gazetteer, pack, lexicon), Tagger(SHIPPED / model_name("es"))
    time_per_post(merged(examiner, shipped), data)
    train, test = (
        disaster_posts(data),
        corpus.read_corpus(data / "es/test/disasters.jsonl"),
    )
    hard, names = hard_posts(data), SpanishNames(gazetteer, data)

    def trained(posts: list[corpus.LabelledPost], reader: Examiner = examiner) -> Finder:
        with tempfile.TemporaryDirectory() as folder:
            fit(spanish_examples(posts, names, data, random.Random(0)), reader, path := Path(folder) / "model")
            return merged(reader, Tagger(path))

    click.echo("| | P | R | F1 | fine_R | Toponyms | Streets | Buildings | Places |\n" + "|---" * 9 + "|")
    report("All four, merged", [(merged(examiner, shipped), test)])
    report("The same, case and accents removed", [(merged(examiner, shipped), flattened(test))])
    report("Gazetteer", [(rules_alone(examiner), test)])
    report("Gazetteer + streets", [(rules_alone(examiner, Kind.STREET), test)])
    report("Gazetteer + streets + buildings", [(rules_alone(examiner, Kind.STREET, Kind.BUILDING), test)])
    report("CRF reading the other three, no merge", [(tagger_alone(examiner, shipped), test)])
    toponym_patterns = tuple(pattern for pattern in pack.patterns if pattern.kind is Kind.OTHER)
    without_rules = Examiner(gazetteer, replace(pack, patterns=toponym_patterns), lexicon)
    report("Gazetteer + CRF, retrained", [(trained(train + hard, without_rules), test)])
    elsewhere = trained([post for post in train + hard if post.event != CHILE])
    report("Chile 2010, trained without it", [(elsewhere, [post for post in train if post.event == CHILE])])
    if cross_validate:
        folds = [[post for post in train if zlib.crc32(post.text.encode()) % FOLDS == fold] for fold in range(FOLDS)]
        runs = [
            (trained([post for other in folds if other is not fold for post in other] + hard), fold) for fold in folds
        ]
        report("Cross-validation", runs)
        report("The same, case and accents removed", [(find, flattened(posts)) for find, posts in runs])


if __name__ == "__main__":
    main()
