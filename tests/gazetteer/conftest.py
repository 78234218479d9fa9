import osmium
import pytest
from tests.gazetteer.small import build_from_rows

from placestream.gazetteer.importers.extend import extend
from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.progress import Steps
from placestream.gazetteer.row import Row
from placestream.places import Kind

TEXAS = {"country": "US", "admin1_code": "TX", "admin1": "Texas"}
ROWS = [
    Row("Texas", Kind.STATE, 31.1, -98.8, 675, 7.4, **TEXAS, geonames_id=1, abbreviations=["TX"], iso_code="US-TX"),
    Row("Paris", Kind.CITY, 33.66, -95.56, 2.5, 4.4, **TEXAS, admin2_code="277", geonames_id=2),
    Row("Paris", Kind.CITY, 48.85, 2.35, 23, 6.3, "FR", geonames_id=3, alternates=["Lutetia"], name_count=300),
    Row("Lutetia", Kind.CITY, 10, 10, 2, 5.0),
    Row("St. Louis", Kind.CITY, 38.63, -90.2, 8, 5.5, "US"),
    Row("Louis", Kind.CITY, 20, 20, 1, 2.6),
    Row("Port-au-Prince", Kind.CITY, 18.54, -72.34, 17, 6.1, "HT"),
    Row("Concepción", Kind.CITY, -36.83, -73.05, 7, 5.3, "CL"),
    Row("Waiyevo", Kind.CITY, -16.79, -179.98, 1, 2.7, "FJ"),
]


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tiny") / "gazetteer"
    build_from_rows(ROWS, folder)
    return open_gazetteer(folder)


@pytest.fixture(scope="session")
def extended(tiny):
    """Adds files to the tiny gazetteer, in a folder beside the first. Gives the result and the counts."""

    def build(*paths):
        folder = paths[0].with_name("extended")
        outcome = extend(paths, folder, Steps(), tiny)
        return open_gazetteer(folder), outcome

    return build


@pytest.fixture(scope="session")
def write_extract():
    """Writes an .osm.pbf of (tags, points) near Paris, Texas. Points are in thousandths of a degree east and north."""

    def write(path, things):
        nodes, ways, relations = [], [], []
        for tags, points in things:
            ids = range(len(nodes) + 1, len(nodes) + len(points) + 1)
            for number, (east, north) in zip(ids, points, strict=True):
                where = (-95.56 + east / 1000, 33.66 + north / 1000)
                nodes.append(osmium.osm.mutable.Node(id=number, location=where, tags=tags if len(points) == 1 else {}))
            if tags.get("type") == "multipolygon":
                ways.append(osmium.osm.mutable.Way(id=ids[0], nodes=[*ids, ids[0]]))
                relations.append(osmium.osm.mutable.Relation(id=ids[0], members=[("w", ids[0], "outer")], tags=tags))
            elif len(points) > 1:  # each also runs on to a node beyond the edge of the extract
                ways.append(osmium.osm.mutable.Way(id=ids[0], nodes=[*ids, 999_999], tags=tags))
        with osmium.SimpleWriter(str(path)) as writer:
            for thing in (*nodes, *ways, *relations):
                writer.add(thing)
        return path

    return write
