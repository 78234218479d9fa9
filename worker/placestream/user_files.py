"""Reading a small text file that a setting names."""

from pathlib import Path

from placestream.errors import PlacestreamError


def read_user_file(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise PlacestreamError(f"{path} cannot be read: {error.strerror}") from None
    except UnicodeDecodeError:
        raise PlacestreamError(f"{path} is not UTF-8 text: save it as UTF-8") from None
