"""What a lane hands back for a batch: bytes to publish, and a few small facts for the metrics."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from placestream.posts.post import UnreadableReason


class Outcome(StrEnum):
    """How a record, or one post of a page, ends."""

    PUBLISHED = "published"
    TOMBSTONE = "tombstone"
    SKIPPED = "skipped"
    DEAD_LETTER = "dead_letter"


class Withheld(StrEnum):
    """Why a post that was read is skipped. `SkipReason` has the reasons for records with no post."""

    NO_PLACE = "no_place"
    NO_LOCATION = "no_location"
    OUTSIDE_AREA = "outside_area"
    REPOST = "repost"


class Failed(StrEnum):
    """Why a record becomes a dead letter, when it is not one of `UnreadableReason`."""

    STAGE_FAILED = "stage_failed"
    OUTPUT_TOO_LARGE = "output_too_large"


class Ending(NamedTuple):
    """The labels of `placestream_records_total`."""

    outcome: str
    language: str = "none"
    reason: str = "none"


_LANGUAGES = ("en", "es")
# Counted from 0 at start-up, since Prometheus sees no increase in a series that first appears at 1.
ALERTED_ENDINGS = (
    *(Ending(Outcome.PUBLISHED, language) for language in _LANGUAGES),
    *(Ending(Outcome.DEAD_LETTER, reason=reason) for reason in (*UnreadableReason, *Failed)),
)


class Reject(NamedTuple):
    """A record that must go to the dead-letter topic."""

    position: int  # in its batch
    reason: str
    detail: str  # free of post text, so that it can be logged
    message: str = ""  # an exception's own words, for the dead letter alone


@dataclass(slots=True)
class Results:
    messages: list[tuple[bytes, bytes | None]] = field(default_factory=list)  # key and value, in the input's order
    rejects: list[Reject] = field(default_factory=list)
    endings: Counter[Ending] = field(default_factory=Counter)
    places: Counter[tuple[str, bool]] = field(default_factory=Counter)  # by kind and whether resolved
    created_at_s: list[float] = field(default_factory=list)  # of published posts, as Unix times
    stage_s: dict[str, float] = field(default_factory=dict)
    posts_through: int = 0  # published or withheld: the posts on which nothing failed


def language_label(lang: str | None) -> str:
    return lang if lang and lang in _LANGUAGES else "other" if lang else "none"
