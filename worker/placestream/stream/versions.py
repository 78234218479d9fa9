"""What a worker is running, for `placestream_info` and the first line of its log."""

import zlib
from importlib.metadata import version

from placestream.geoparser import Geoparser
from placestream.models import SHIPPED

_CHUNK_BYTES = 1024 * 1024


def versions(geoparser: Geoparser) -> dict[str, str]:
    """The models' version is a checksum of their files, so that the user's own have one too."""
    settings, checksum = geoparser.settings, 0
    files = {
        path.relative_to(folder): path
        for folder in (SHIPPED, settings.models)
        if folder is not None
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in (".py", ".pyc", ".md")
    }
    for _, path in sorted(files.items()):
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                checksum = zlib.crc32(chunk, checksum)
    return {
        "version": version("placestream"),
        "models": f"{checksum:08x}",
        "gazetteer": geoparser.gazetteer.version,
        "disambiguator": settings.disambiguator,
    }
