"""What a worker is running, for `placestream_info` and the first line of its log."""

import hashlib
from importlib.metadata import version

from placestream.geoparser import Geoparser
from placestream.models import SHIPPED


def versions(geoparser: Geoparser) -> dict[str, str]:
    """The models' version is a checksum of their files, so that the user's own have one too."""
    settings, checksum = geoparser.settings, hashlib.sha256()
    files = {
        path.relative_to(folder): path
        for folder in (SHIPPED, settings.models)
        if folder is not None
        for path in folder.rglob("*")
        if path.is_file() and path.suffix not in (".py", ".pyc", ".md")
    }
    for _, path in sorted(files.items()):
        with path.open("rb") as file:
            checksum.update(hashlib.file_digest(file, "sha256").digest())
    return {
        "version": version("placestream"),
        "models": checksum.hexdigest()[:8],
        "gazetteer": geoparser.gazetteer.version,
        "disambiguator": settings.disambiguator,
    }
