"""Logs on standard error, with no post text and no secrets in them."""

import json
import logging
import traceback
from datetime import UTC, datetime
from typing import Any

# In an outage aiokafka repeats each complaint ten times a second, and a bad feed gives a dead letter per record.
_REPEAT_AFTER_S = 30
_MOST_KINDS = 1000

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime"}


def configure_logging(level: str, style: str) -> None:
    handler = logging.StreamHandler()
    handler.setLevel(level.upper())
    handler.setFormatter(JsonLines() if style == "json" else TextLines())
    handler.addFilter(Repeats())
    # Libraries stay at warnings whatever the level: at debug aiokafka logs whole requests, logins among them.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("placestream").setLevel(level.upper())
    logging.captureWarnings(True)
    fetcher = logging.getLogger("aiokafka.consumer.fetcher")
    fetcher.setLevel(logging.INFO)
    fetcher.addFilter(_warn_of_expired_offsets)


def _warn_of_expired_offsets(record: logging.LogRecord) -> bool:
    """aiokafka mentions only in passing that the broker has deleted records which were never read."""
    if "is out of range" in str(record.msg):
        record.levelno, record.levelname, record.event = logging.ERROR, "ERROR", "offsets_expired"
    return record.levelno >= logging.WARNING


class Repeats(logging.Filter):
    """Lets one warning or error of a kind through every half minute, with a count of those held back."""

    def __init__(self) -> None:
        super().__init__()
        self._kinds: dict[tuple[str, int, Any], tuple[float, int]] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno < logging.WARNING:
            return True
        if len(self._kinds) > _MOST_KINDS:
            self._kinds.clear()
        kind = (record.pathname, record.lineno, getattr(record, "reason", None))
        shown_at, held_back = self._kinds.get(kind, (0.0, 0))
        if 0 <= record.created - shown_at < _REPEAT_AFTER_S:
            self._kinds[kind] = (shown_at, held_back + 1)
            return False
        self._kinds[kind] = (record.created, 0)
        if held_back:
            record.repeats = held_back
        return True


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")[:-6] + "Z",
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        return json.dumps(line | _fields(record), default=str)


class TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        fields = "".join(f" {name}={value}" for name, value in _fields(record).items() if name != "event")
        return f"{self.formatTime(record, '%H:%M:%S')} {record.levelname.lower()}: {record.getMessage()}{fields}"


def _fields(record: logging.LogRecord) -> dict[str, Any]:
    fields = {name: value for name, value in vars(record).items() if name not in _STANDARD}
    if record.exc_info and (error := record.exc_info[1]):
        # The exception's own message is left out, since it may quote a post.
        fields["exception"] = type(error).__name__
        fields["traceback"] = "".join([*traceback.format_tb(error.__traceback__), *getattr(error, "__notes__", ())])
    return fields
