"""What the user knows about the ground: the area, own places and the block list, kept up with their files."""

from collections.abc import Callable
from pathlib import Path

from placestream.errors import PlacestreamError
from placestream.gazetteer.index import Gazetteer
from placestream.resolve.area import area_file, read_area
from placestream.resolve.block_list import BlockList
from placestream.resolve.places_file import read_own_places
from placestream.settings.resolution import ResolutionSettings


class Watched[T]:
    """A value read from a file. `value` is replaced whole, so other threads may read it during a reload."""

    def __init__(self, path: Path | None, read: Callable[[], T]) -> None:
        self._path, self._read = path, read
        self._seen = self._state()
        self._problem: str | None = None
        self.value = read()

    def reload(self) -> bool:
        """Raises for as long as the file stays bad."""
        state = self._state()
        if state == self._seen:
            if self._problem:
                raise PlacestreamError(self._problem)
            return False
        self._seen, self._problem = state, None
        try:
            self.value = self._read()
        except PlacestreamError as error:
            self._problem = str(error)
            raise
        return True

    def _state(self) -> tuple[int, ...] | None:
        # The inode tells when a link is pointed at another file, which is how Kubernetes updates a ConfigMap.
        try:
            stat = self._path.stat() if self._path else None
        except OSError:
            return None
        return stat and (stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)


class Knowledge:
    def __init__(self, gazetteer: Gazetteer, settings: ResolutionSettings) -> None:
        area, places, blocked = settings.area, settings.places, settings.block_list
        self.area = Watched(area_file(area) if area else None, lambda: read_area(area, gazetteer) if area else None)
        self.places = Watched(places, lambda: read_own_places(places, gazetteer) if places else None)
        self.blocked = Watched(blocked, lambda: BlockList(blocked, gazetteer) if blocked else None)

    def reload(self) -> bool:
        """One bad file does not hold back a good change to another."""
        changed, problems = False, []
        for watched in (self.area, self.places, self.blocked):
            try:
                changed |= watched.reload()
            except PlacestreamError as error:
                problems.append(str(error))
        if problems:
            raise PlacestreamError("; ".join(problems))
        return changed
