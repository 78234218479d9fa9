"""`placestream train resolver`."""

from pathlib import Path

import click

from placestream.cli.train import data_option, out_option


@click.command("resolver")
@data_option
@out_option
def command(data: Path, out: Path) -> None:
    """Fit the weights of the resolver's evidence, and score them on the held-out events and names."""
    from placestream.gazetteer.index import open_gazetteer
    from placestream.resolve.weights import WEIGHTS_FILE
    from placestream.training.resolver.fit import Example, examples, fit
    from placestream.training.resolver.labels import read_geocoded
    from placestream.training.resolver.report import accuracy, calibration

    gazetteer = open_gazetteer(None)
    corpora = read_geocoded(data, gazetteer)
    weights = fit(gazetteer, [post for posts in corpora.values() for post in posts])
    weights.save(out / WEIGHTS_FILE)
    click.echo(f"Wrote {out / WEIGHTS_FILE}.")
    unseen = []
    for name, posts in corpora.items():
        parts: dict[bool, list[Example]] = {False: [], True: []}
        for example in examples(gazetteer, weights, posts):
            parts[example.post.held_out(example.ballot.mention)].append(example)
        click.echo(f"{name:10} fitted   {accuracy(parts[False])}")
        click.echo(f"{name:10} held out {accuracy(parts[True])}")
        unseen += parts[True]
    click.echo("\n".join(["Held out:", *calibration(unseen)]))
