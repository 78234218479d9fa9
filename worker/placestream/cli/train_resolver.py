"""`placestream train resolver`."""

from pathlib import Path

import click

from placestream.cli.train import data_option, out_option


@click.command("resolver")
@data_option
@out_option
def command(data: Path, out: Path) -> None:
    """Fit the weights of the resolver's evidence, and score them on the held-out events."""
    from placestream.gazetteer.index import open_gazetteer
    from placestream.resolve.weights import WEIGHTS_FILE
    from placestream.training.resolver.fit import examples, fit
    from placestream.training.resolver.labels import read_geocoded
    from placestream.training.resolver.report import accuracy, calibration

    corpora = read_geocoded(data)
    gazetteer = open_gazetteer(None)
    weights = fit(gazetteer, [post for posts in corpora.values() for post in posts])
    weights.save(out / WEIGHTS_FILE)
    click.echo(f"Wrote {out / WEIGHTS_FILE}. On held-out mentions, given their spans:")
    unseen = []
    for name, posts in corpora.items():
        held = [each for each in examples(gazetteer, weights, posts) if each.post.held_out(each.ballot.mention)]
        click.echo(f"{name:10}{accuracy(held)}")
        unseen += held
    click.echo("\n".join(calibration(unseen)))
