"""The time of posting, however a feed writes it."""

import re
from datetime import UTC, datetime, timedelta, timezone
from typing import Any

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_MONTH_NUMBERS = {name: number for number, name in enumerate(_MONTHS, 1)}
_TWITTER = re.compile(rf"\w{{3}} ({'|'.join(_MONTHS)}) (\d\d) (\d\d:\d\d:\d\d) ([+-]\d{{4}}) (\d{{4}})")
_EPOCH = re.compile(r"\d{10,19}(\.\d+)?|\d\.\d+e\+\d\d")
# JavaScript follows it with the zone's name in brackets.
_NAMED_OFFSET = re.compile(r"(?i:UTC|GMT) ?(?P<sign>[-+−])(?P<hours>[01]?\d)(?::?(?P<minutes>[0-5]\d))?\b(?: \(.*\))?")
_YEAR_FIRST = re.compile(r"\d{4}")
# Longer than any way of writing a time; it bounds what the general parser is given.
_MAX_CHARS = 80
# 2001 and 2096 in seconds. A count outside is in smaller units, or is no count: 202401020830.
_EPOCH_RANGE_S = (10**9, 4 * 10**9)


def parse_time(value: Any, pattern: str | None = None, zone: timezone = UTC) -> datetime | None:
    """In UTC. A time that names no zone is taken to be in `zone`. None unless there is exactly one way to read it."""
    if isinstance(value, dict):  # MongoDB's exports
        value = value.get("$date")
    try:
        if isinstance(value, str | int | float):
            text = str(value)
            value = _from_text(text.strip(), pattern) if len(text) <= _MAX_CHARS else None
        if not isinstance(value, datetime):
            return None
        return (value if value.tzinfo else value.replace(tzinfo=zone)).astimezone(UTC)
    except ValueError, ArithmeticError, re.error:
        return None


def zone_in(heading: str) -> timezone:
    """As in "Date (UTC-5)"."""
    found = _NAMED_OFFSET.search(heading)
    if not found:
        return UTC
    offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
    return timezone(offset if found["sign"] == "+" else -offset)


def _from_text(text: str, pattern: str | None) -> datetime | None:
    if not text:
        return None
    if pattern:
        return datetime.strptime(text, pattern)
    if found := _TWITTER.fullmatch(text):
        month, day, clock, zone, year = found.groups()
        text = f"{year}-{_MONTH_NUMBERS[month]:02}-{day}T{clock}{zone}"
    elif _EPOCH.fullmatch(text) and (time := _from_epoch(float(text))):
        return time
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        return _from_any_spelling(text)


def _from_epoch(count: float) -> datetime | None:
    earliest, latest = _EPOCH_RANGE_S
    for per_second in (1, 10**3, 10**6, 10**9):
        if earliest <= count / per_second < latest:
            return datetime.fromtimestamp(count / per_second, UTC)
    return None


def _from_any_spelling(text: str) -> datetime | None:
    """Reads it twice, with opposite guesses at the order of year, month and day, and at missing parts."""
    from dateutil.parser import parse

    if _NAMED_OFFSET.search(text):  # dateutil reads "UTC-5" as POSIX does, five hours east
        local = _from_any_spelling(_NAMED_OFFSET.sub("", text))
        return local and local.replace(tzinfo=zone_in(text))
    day_first = not _YEAR_FIRST.match(text)
    one: datetime = parse(text, default=datetime(2000, 1, 1), tzinfos=_offset_s)
    other: datetime = parse(text, default=datetime(2004, 3, 3), tzinfos=_offset_s, dayfirst=day_first, yearfirst=True)
    return one if one == other else None


def _offset_s(zone: str | None, offset_s: int | None) -> Any:
    if zone and offset_s is None:
        raise ValueError("an abbreviation such as CST stands for several zones")
    return offset_s
