"""Finding the post that makes a stage raise, so that the rest of its batch goes through."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from placestream.geoparser import Batch, Geoparser
from placestream.posts.located import LocatedPost
from placestream.posts.post import Post

# One post for each language path, with a misspelling, a hashtag and a street to reach what loads on first use.
_WARM_UP = (
    "Water is rising on Main Street in Houston, Texas and near Galvestn #HoustonFlood",
    "Se ha inundado la calle Mayor de Valencia y no hay luz en Paiprta #DanaValencia",
)


@dataclass(frozen=True, slots=True)
class Failure:
    """What a stage raised for one post."""

    where: str  # the stage, the exception's type and the line that raised it; safe to log
    message: str  # the exception's own words, which may quote the post

    @classmethod
    def of(cls, stage: str, error: Exception) -> Failure:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return cls(f"{stage} raised {type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}", str(error))


def locate_each(geoparser: Geoparser, posts: Sequence[Post]) -> list[LocatedPost | Failure]:
    """One result per post, in order. A batch that raises is halved until the posts at fault stand alone."""
    batch = Batch(posts)
    for name, stage in geoparser.stages.items():
        try:
            stage(batch)
        except Exception as error:
            if len(posts) <= 1:
                return [Failure.of(name, error) for _ in posts]
            break
    else:
        return list(batch.located)
    half = len(posts) // 2
    return locate_each(geoparser, posts[:half]) + locate_each(geoparser, posts[half:])


def warm_up(geoparser: Geoparser) -> None:
    """Loads what the stages load on first use, so that lanes forked afterwards share it and no post waits for it."""
    geoparser.locate([Post(str(number), text) for number, text in enumerate(_WARM_UP)])
