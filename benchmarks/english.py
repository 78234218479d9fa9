"""What each stage of the English path adds, as paper_F1: python benchmarks/english.py DATA [--models DIR].

With --development it scores the posts that training leaves out instead, by their published labels and by the model's.
"""

from dataclasses import asdict
from pathlib import Path
from statistics import fmean

import click

from placestream import Geoparser
from placestream.evaluation.compare import compare
from placestream.evaluation.labelled import LabelledPost
from placestream.evaluation.tally import Tally
from placestream.gazpne.candidates import NameCandidate
from placestream.gazpne.classifier import best_candidates
from placestream.gazpne.extractor import GazPne
from placestream.places import Kind, Place
from placestream.training.corpus import read_lines
from placestream.training.english.corpora import development_posts
from placestream.training.english.model_labels import relabelled_posts


def finders(geoparser):
    """Each gives the (start, end) of the places in each of some texts."""
    gazpne = GazPne(geoparser.gazetteer, geoparser.settings)

    def before_the_encoder(choose):
        return lambda texts: [
            [(post.tokens.starts[first], post.tokens.ends[stop - 1]) for first, stop, _ in choose(post)]
            for post in gazpne.classify(texts).posts
        ]

    def pipeline(recase):
        def find(texts):
            recased = [recase(text) if len(recase(text)) == len(text) else text for text in texts]
            return [[(place.start, place.end) for place in post.places] for post in geoparser.locate(recased)]

        return find

    return {
        "longest gazetteer match": before_the_encoder(
            lambda post: best_candidates([NameCandidate(hit.first, hit.stop, 1) for hit in post.hits])
        ),
        "classifier's candidates": before_the_encoder(lambda post: post.candidates),
        "encoder": lambda texts: [[(m.start, m.end) for m in found] for found in gazpne.find(texts)],
        "whole pipeline": pipeline(str),
        "whole pipeline, lower case": pipeline(str.lower),
    }


def paper_f1(posts, find):
    tally = Tally()
    for post, spans in zip(posts, find([post.text for post in posts]), strict=True):
        tally += compare(post, [Place(post.text[a:b], a, b, Kind.OTHER, 1, None) for a, b in spans]).tally
    return tally.scores()["paper_F1"]


def labelled(path):
    return [LabelledPost(**row) for row in read_lines(path)]


def development_sets(data):
    """Each corpus's development posts with the published labels, and with the model's."""
    relabelled = {post.text: post for _, post in relabelled_posts(data)}
    published = development_posts(data)
    by_model = {
        name: [relabelled[post.text] for post in posts if post.text in relabelled] for name, posts in published.items()
    }
    del published["harveyner"]  # its labels leave out the large places
    return [
        {name: [LabelledPost(**asdict(post)) for post in posts] for name, posts in sets.items()}
        for sets in (published, by_model)
    ]


@click.command(help=__doc__)
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--models", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--development", is_flag=True)
def main(data, models, development):
    stages = finders(Geoparser(models=models))
    if development:
        tables = development_sets(data)
    else:
        tables = [{path.stem: labelled(path) for path in sorted(data.glob("en/test/*.jsonl"))}]
    for sets in tables:
        print(" " * 28 + "".join(f"{name:>12}" for name in [*sets, "mean"]))
        print("posts".ljust(28) + "".join(f"{len(posts):12}" for posts in sets.values()))
        for name, find in stages.items():
            scores = [paper_f1(posts, find) for posts in sets.values()]
            print(f"{name:28}" + "".join(f"{score:12.3f}" for score in [*scores, fmean(scores)]))


if __name__ == "__main__":
    main()
