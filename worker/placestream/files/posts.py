"""Files of posts, in any form that `locate` takes, as a stream of entries."""

from collections.abc import Iterator

from placestream.files import sniff
from placestream.files.documents import BrokenDocument, split_documents
from placestream.files.entries import Entry, Problem
from placestream.files.rows import UNDECODABLE, read_rows
from placestream.files.source import Source
from placestream.posts.post import Post, UnreadableRecord
from placestream.posts.reader import read_text
from placestream.posts.values import valid_unicode
from placestream.settings.locate import LocateSettings


def read_entries(source: Source, settings: LocateSettings, id_prefix: str = "") -> Iterator[Entry]:
    """A post without an id takes `id_prefix` and its line number, or its position in an array counted from 1.

    Raises UnreadableFile if the file, or the rest of it, cannot be read.
    """
    form = sniff.input_format(source, settings) if settings.input_format == "auto" else settings.input_format
    lines = source.lines(settings.max_record_bytes)
    if form == "csv":
        for number, content in read_rows(lines, source.name, settings, id_prefix):
            yield Entry(source.name, number, content)
    elif form == "json":
        yield from _documents(source, settings, id_prefix)
    else:
        # On a slow pipe the format is told from whatever came first, which may have been a keep-alive line.
        may_be_records = settings.input_format == "auto"
        for number, line in enumerate(lines, 1):
            if line.isspace() and len(line) <= settings.max_record_bytes:
                continue
            fallback_id = f"{id_prefix}{number}"
            if form == "jsonl" or (may_be_records and sniff.RECORD_LINE.match(line)):
                yield Entry(source.name, number, _raw(line), fallback_id)
            else:
                yield Entry(source.name, number, _text_post(line.rstrip("\r\n"), settings, fallback_id))


def _documents(source: Source, settings: LocateSettings, id_prefix: str) -> Iterator[Entry]:
    try:
        for position, (line, record) in enumerate(split_documents(source.text, settings.max_record_bytes), 1):
            fallback_id, raw = f"{id_prefix}{position}", _raw(record)
            # An array of strings is an array of texts.
            is_text = raw.startswith(b'"') and not raw.startswith(b'"{\\"')
            yield Entry(source.name, line, b'{"text":%s}' % raw if is_text else raw, fallback_id)
    except BrokenDocument as error:
        yield Entry(source.name, error.line, Problem(f"{error}; nothing past this line was read"))


def _raw(record: str) -> bytes:
    return record.encode(errors="surrogateescape")


def _text_post(text: str, settings: LocateSettings, post_id: str) -> Post | Problem:
    if valid_unicode(text) != text:
        return Problem(UNDECODABLE)
    try:
        return read_text(text, settings, post_id)
    except UnreadableRecord as error:
        return Problem(str(error))
