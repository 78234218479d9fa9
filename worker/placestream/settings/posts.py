"""Settings of reading raw records."""

from pydantic import PositiveInt, field_validator

from placestream.settings.base import Settings


class PostSettings(Settings):
    text_field: str | None = None
    """Where another feed keeps the text: a key, a dotted path such as message.body, or a table's column."""

    id_field: str | None = None
    """Where another feed keeps the post's id."""

    time_field: str | None = None
    """Where another feed keeps the time of posting."""

    time_format: str | None = None
    """How times are written, for those that could be read two ways, as a strptime pattern: '%d/%m/%Y %H:%M'."""

    lang_field: str | None = None
    """Where another feed keeps its language tag."""

    repost_field: str | None = None
    """Where another feed keeps the id of the post that a repost repeats."""

    lat_field: str | None = None
    """Where another feed keeps the GPS latitude."""

    lon_field: str | None = None
    """Where another feed keeps the GPS longitude."""

    keep_original: bool = False
    """Copy each post's raw JSON, with its author's profile, to the record's `original` field."""

    max_record_bytes: PositiveInt = 16 * 1024 * 1024
    """The largest raw record that is read. A page of 500 tweets takes about 2 MB."""

    max_text_chars: PositiveInt = 100_000
    """The longest text that is read, in characters. X allows 25,000."""

    @field_validator("time_format")
    @classmethod
    def _is_a_pattern(cls, pattern: str | None) -> str | None:
        if pattern and "%" not in pattern:
            raise ValueError("give a strptime pattern, such as '%d/%m/%Y %H:%M'")
        return pattern
