"""A user's labelled posts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    StringConstraints,
    ValidationError,
    model_validator,
)

from placestream.errors import PlacestreamError
from placestream.files.documents import BrokenDocument, split_documents
from placestream.files.sniff import input_format
from placestream.files.source import Source, open_source
from placestream.posts.post import UnreadableRecord
from placestream.posts.unpack import parse_json
from placestream.posts.values import valid_unicode
from placestream.settings.posts import PostSettings
from placestream.validation import problems

# 100 miles: the customary tolerance in the geoparsing literature.
USUAL_TOLERANCE_KM = 161


class Label(BaseModel):
    """A place that a post names. All but the offsets are optional."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    start: NonNegativeInt
    end: NonNegativeInt
    text: str | None = None
    kind: str | None = None
    level: str | None = None
    lat: float | None = Field(default=None, ge=-90, le=90, validation_alias=AliasChoices("lat", "latitude"))
    lon: float | None = Field(default=None, ge=-180, le=180, validation_alias=AliasChoices("lon", "lng", "longitude"))
    within_km: float = USUAL_TOLERANCE_KM
    geonames_id: int | None = None
    country: Annotated[str, StringConstraints(to_upper=True)] | None = None
    bbox: tuple[float, float, float, float] | None = None  # south, north, west, east, as Nominatim gives it
    no_match: bool = False  # a place name that must not be pinned

    @property
    def doubtful(self) -> bool:
        return self.kind == "maybe"

    @model_validator(mode="after")
    def _has_both_coordinates_or_neither(self) -> Self:
        if (self.lat is None) != (self.lon is None):
            raise ValueError("lat and lon go together")
        return self


class LabelledPost(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    id: str | None = None
    text: Annotated[str, BeforeValidator(lambda text: valid_unicode(text) if isinstance(text, str) else text)]
    places: tuple[Label, ...]

    @model_validator(mode="after")
    def _offsets_slice_the_text(self) -> Self:
        if len({(label.start, label.end) for label in self.places}) < len(self.places):
            raise ValueError("a span is labelled twice")
        for label in self.places:
            found = self.text[label.start : label.end]
            if not label.start < label.end <= len(self.text):
                raise ValueError(f"{label.start}:{label.end} is not a span of a text of {len(self.text)} characters")
            if label.text not in (None, found):
                raise ValueError(
                    f"{label.start}:{label.end} is {found!r}, not {label.text!r}; offsets count code points, "
                    "end exclusive"
                )
        return self


def read_labelled(path: Path, settings: PostSettings) -> list[tuple[int, LabelledPost]]:
    """Each post with its line. Any bad line raises PlacestreamError: a score on part of a set would mislead."""
    posts, line = [], 0
    with open_source(path) as source:
        try:
            for line, record in _records(source, settings):
                if valid_unicode(record) != record:
                    raise PlacestreamError(f"{source.name}, line {line}: not UTF-8 text")
                post = LabelledPost.model_validate(parse_json(record))
                if len(post.text) > settings.max_text_chars:
                    raise PlacestreamError(f"{source.name}, line {line}: the text is longer than --max-text-chars")
                posts.append((line, post))
        except BrokenDocument as error:
            raise PlacestreamError(f"{source.name}, line {error.line}: {error}") from None
        except UnreadableRecord as error:
            raise PlacestreamError(f"{source.name}, line {line}: {error}") from None
        except ValidationError as error:
            raise PlacestreamError(f"{source.name}, line {line}: {problems(error)[0]}") from None
    if not posts:
        raise PlacestreamError(f"{source.name} holds no labelled posts")
    return posts


def _records(source: Source, settings: PostSettings) -> Iterator[tuple[int, str]]:
    if input_format(source, settings) == "json":
        return split_documents(source.text, settings.max_record_bytes)
    return ((number, line) for number, line in enumerate(source.lines(settings.max_record_bytes), 1) if line.strip())
