import gzip
import zipfile

import pytest
from tests.gazetteer.small import build_from_rows

from placestream.errors import PlacestreamError
from placestream.gazetteer.entry import MINOR_PROMINENCE, Form
from placestream.gazetteer.importers.extend import extend
from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.progress import Steps
from placestream.gazetteer.row import Row
from placestream.places import Kind
from placestream.text.tokens import tokenise


def place(number, name, lat=33.7, lon=-95.4, code="P.PPL", others="", population=0):
    cells = [number, name, name, others, lat, lon, *code.split("."), "US", "", "TX", "277", "", "", population]
    return "\t".join(map(str, [*cells, "", 150, "America/Chicago", "2024-01-01"])) + "\n"


def written(path, text):
    path.write_text(text, encoding="utf-8", newline="")
    return path


def zipped(path, text):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("readme.txt", "Not a table.")
        archive.writestr("US.txt", text)


@pytest.mark.parametrize(
    ("name", "save"),
    [
        ("US.txt", written),
        ("US.zip", zipped),
        ("US.txt.gz", lambda path, text: path.write_bytes(gzip.compress(text.encode()))),
        ("windows.txt", lambda path, text: written(path, "\ufeff" + text.replace("\n", "\r\n\t\t\r\n"))),
    ],
)
def test_a_dump_is_read_however_it_was_saved(extended, tmp_path, name, save):
    save(tmp_path / name, place(10, "Blossom", population=1000) + place(11, "Lake Crook", code="H.RSV"))
    gazetteer, outcome = extended(tmp_path / name)
    assert outcome == (2, 0, 0)
    town, lake = gazetteer.lookup("blossom")[0], gazetteer.lookup("lake crook")[0]
    assert (town.kind, town.prominence, town.admin1, town.geonames_id) == (Kind.CITY, 3, "Texas", 10)
    assert lake.kind is Kind.NATURAL and lake.prominence < MINOR_PROMINENCE
    assert gazetteer.by_code("US-TX") == gazetteer.lookup("texas")[0]


def test_a_place_already_known_gains_names_and_is_not_listed_twice(extended, tmp_path):
    first = place(2, "Pinhook", others="Frenchtown") + place(12, "Saint Louis", 38.64, -90.21) + place(10, "Reno")
    gazetteer, outcome = extended(written(tmp_path / "a.txt", first), written(tmp_path / "b.txt", place(10, "Reno")))
    assert (outcome.added, outcome.repeated) == (1, 3)
    assert [gazetteer.count(key) for key in ("paris", "st louis", "reno")] == [2, 1, 1]
    assert gazetteer.lookup("pinhook")[0].id == gazetteer.lookup("paris")[1].id
    assert not gazetteer.lookup("frenchtown")  # the default gazetteer has sifted a town's alternates


def test_a_municipality_does_not_outrank_its_town(extended, tmp_path):
    dump = place(10, "Blossom", code="A.ADM4", population=9000) + place(11, "Blossom", population=8000)
    assert extended(written(tmp_path / "US.txt", dump))[0].lookup("blossom")[0].kind is Kind.CITY


def test_a_village_with_a_rough_point_takes_the_point_and_id_of_its_first_row(tmp_path):
    rows = [
        Row("Powderly", Kind.CITY, 33.81, -95.52, prominence=2),
        Row("Reno", Kind.CITY, 33.66, -95.46, prominence=4),
    ]
    build_from_rows(rows, tmp_path / "base")
    dump = place(9, "Blossom") + place(10, "Powderly", 33.8, -95.51) + place(11, "Powderly", 33.82, -95.53)
    dump += place(12, "Reno", 33.67, -95.47)
    extend([written(tmp_path / "US.txt", dump)], tmp_path / "mine", Steps(), open_gazetteer(tmp_path / "base"))
    entries = open_gazetteer(tmp_path / "mine").entries()
    assert [(entry.name, entry.lat, entry.lon, entry.geonames_id) for entry in entries] == [
        ("Powderly", 33.8, -95.51, 10),
        ("Reno", 33.66, -95.46, None),
        ("Blossom", 33.7, -95.4, 9),
        ("Powderly", 33.82, -95.53, 11),
    ]


def test_alternate_names_reach_added_and_known_places(extended, tmp_path):
    rows = [
        (1, 10, "es", "Lago Torcido", 1, "", "", ""),
        (2, 1, "abbr", "Txs", "", "", "", ""),
        (3, 10, "en", "Old Crook Pond", "", "", "", 1),
        (4, 10, "iata", "PRX", "", "", "", ""),
    ]
    names = written(tmp_path / "names.txt", "".join("\t".join(map(str, row)) + "\n" for row in rows))
    gazetteer, _ = extended(written(tmp_path / "US.txt", place(10, "Lake Crook", code="H.RSV")), names)
    assert [(entry.name, entry.form) for entry in gazetteer.lookup("lago torcido")] == [("Lake Crook", Form.PRIMARY)]
    assert [(entry.name, entry.form) for entry in gazetteer.lookup("txs")] == [("Texas", Form.ABBREVIATION)]
    assert not gazetteer.lookup("old crook pond") and not gazetteer.lookup("prx")


def test_minor_places_named_with_ordinary_words_are_looked_up_but_not_scanned(extended, tmp_path):
    names = {10: "Help", 11: "Big Day", 12: "Powderly", 13: "Water Street"}
    gazetteer, _ = extended(written(tmp_path / "US.txt", "".join(place(*each) for each in names.items())))
    tokens = tokenise("Help, big day in Powderly on Water Street", "en")
    assert [tokens.words[hit.first] for hit in gazetteer.scan(tokens.keys)] == ["Powderly", "Water"]
    assert gazetteer.lookup("help") and gazetteer.lookup("big day")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (b"11\tcut short\n", "2 columns"),
        (place(11, "Reno", lat="33,7").encode(), "the latitude '33,7' is not a number"),
        (place(11, "Reno", lon=195).encode(), "the longitude 195 is not between"),
        (place(11, "Reno", lat="nan").encode(), "the latitude nan is not between"),
        (place(11, "").encode(), "the name is empty"),
        (place(11, "Peña").encode("latin-1"), "the line is not in UTF-8"),
    ],
)
def test_a_bad_row_is_named_by_file_and_line_and_the_rest_are_kept(extended, tmp_path, capsys, row, cause):
    (tmp_path / "US.txt").write_bytes(place(10, "Blossom").encode() + b"\n" + row + place(12, "Toco").encode())
    _, outcome = extended(tmp_path / "US.txt")
    assert outcome == (2, 0, 1)
    assert f"US.txt, line 3: {cause}" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("shelters.csv", b"name,lat,lon\nGym,1,2\n", "use --places"),
        ("empty.txt", b"", "it is empty"),
        ("cut.txt.gz", gzip.compress(place(10, "Reno").encode() * 999)[:-12], "cannot read"),
        ("mac.txt", place(10, "Reno").replace("\n", "\r").encode() * 2, "CR alone"),
        ("page.zip", b"<html>Not found</html>", "cannot read"),
        ("one-line.txt", b"x" * 2**21, "over a megabyte"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_used_stops_the_build(extended, tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PlacestreamError, match=f"{name}.*{cause}|{cause}.*{name}"):
        extended(tmp_path / name)
    assert not (tmp_path / "extended").exists()


@pytest.mark.parametrize(
    "text",
    [
        "name|alternative_names|osm_type|class|type|lon|lat|place_rank|Country Code|west|south|east|north\n"
        "Lamar Avenue||way|multiple|primary,service|-95.53|33.66|26|us|-95.55|33.66|-95.51|33.66\n"
        "Paris||relation|boundary|administrative|-95.55|33.67|16|us||||\n",
        "name|class|type|lon|lat|place_rank|importance|display_name\n"
        'Lamar Avenue|street|primary|-95.53|33.66|" "\n'
        "|boundary|administrative|-95|33\n"
        "Paris|place|town|-95.55|33.67|18|0.4|Paris, Texas\n",
    ],
    ids=["today", "2016"],
)
def test_osmnames_is_read_by_its_header(extended, tmp_path, text):
    gazetteer, outcome = extended(written(tmp_path / "planet.tsv", text.replace("|", "\t")))
    assert outcome == (1, 1, 0)
    (street,) = gazetteer.lookup("lamar ave")
    assert (street.kind, street.lat, street.lon, street.admin1) == (Kind.STREET, 33.66, -95.53, "Texas")


def test_a_place_in_two_sources_is_added_once(extended, tmp_path):
    osmnames = "name|class|type|lon|lat\nToco|place|village|-95.41|33.71\nToco|place|village|-90|30\n"
    files = (
        written(tmp_path / "planet.tsv", osmnames.replace("|", "\t")),
        written(tmp_path / "US.txt", place(10, "Toco")),
    )
    gazetteer, _ = extended(*files)
    assert {(entry.geonames_id, entry.lon) for entry in gazetteer.lookup("toco")} == {(10, -95.4), (None, -90)}
