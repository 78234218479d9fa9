"""Telling what a file holds from how it starts, since a pipe has no name and .json or .txt can mean anything."""

import re

from placestream.files.documents import ARCHIVE_START
from placestream.files.entries import UnreadableFile
from placestream.files.rows import post_columns
from placestream.files.source import Source
from placestream.settings.posts import PostSettings
from placestream.tables.header import CERTAIN_HEADINGS, find_header

# A post may start with a bracket too ("[BREAKING] ..."), so these ask for what JSON puts next.
RECORD_LINE = re.compile(r'^[ \t\ufeff]*\{[ \t]*"', re.MULTILINE)
_ARRAY = re.compile(r'\s*+\[\s*+(?:[{\[]|"(?:[^"\\\n]|\\.)*+(?:"\s*+(?:,|\]\s*\Z|\Z)|\Z)|\]\s*\Z|\Z)')
# An object whose first line leaves it open, and whose second does not start another.
_INDENTED_OBJECT = re.compile(r'\s*+\{(?:\s*+\Z|(?:[ \t]*+"[^\n]*[,{\[:])?[ \t\r]*+\n\s*+["}])')

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
# Those characters are 9% of compressed data and up to half of UTF-16; a stray one in a post is no sign of either.
_BINARY_SHARE = 0.05

_TABLE_SUFFIXES = (".csv", ".tsv", ".tab")
_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")


def input_format(source: Source, settings: PostSettings) -> str:
    """jsonl, json, csv or text."""
    head = source.head
    if _ARRAY.match(head) or _INDENTED_OBJECT.match(head) or re.match(ARCHIVE_START, head):
        return "json"
    has_records = RECORD_LINE.search(head) is not None
    if len(_CONTROL.findall(head)) > _BINARY_SHARE * len(head) and not has_records:
        raise UnreadableFile(
            f"{source.name} is not UTF-8 text: export a workbook as CSV, unpack an archive other than gzip, "
            "or for Unicode text from Windows give --encoding utf-16"
        )
    if source.suffix in _TABLE_SUFFIXES and not RECORD_LINE.match(head):
        return "csv"
    if has_records or head.lstrip().startswith("{") or source.suffix in _JSON_SUFFIXES:
        return "jsonl"
    return "csv" if (settings.text_field and head.strip()) or _starts_with_header(head, settings) else "text"


def _starts_with_header(head: str, settings: PostSettings) -> bool:
    header = find_header(head.splitlines(), *post_columns(settings))
    if header is None:
        return False
    # "Send help, text" is a post. Headings have no sentences among them.
    one_word_each = all(" " not in heading.strip() for heading in header.headings)
    return len(header.positions) >= CERTAIN_HEADINGS or (header.line == 1 and one_word_each)
