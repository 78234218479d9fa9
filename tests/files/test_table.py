import io

import pytest

from placestream.errors import PlacestreamError
from placestream.tables.table import Table, read_table

COLUMNS = {"name": ("name", "dirección"), "lat": ("lat", "latitude"), "note": ("note",)}


def rows(text):
    return list(Table(io.StringIO(text, newline=""), "t.csv", COLUMNS, ["name"]))


@pytest.mark.parametrize(
    "text",
    [
        "name,lat\nDepot,1.5\nThe Mill,2\n",
        "name;lat\r\nDepot;1.5\r\nThe Mill;2",
        "name\tlat\rDepot\t1.5\rThe Mill\t2\r",
        "lat|other|name\n1.5|x|Depot\n2|y|The Mill\n",
        '"Name", "Latitude (°N)"\n"Depot", "1.5"\n"The Mill", 2\n',
        "DIRECCION , LAT \nDepot , 1.5\nThe Mill , 2\n",
        "Shelters, by name\nName\n;;\nsep=;\nname;lat;\nDepot;1.5;\n;;\n\nThe Mill;2;;\n",
        "name,lat\nDepot,1.5\nname,lat\nThe Mill,2\n",
        "name,lat,note\nDepot,1.5\nThe Mill,2\n",
    ],
)
def test_a_table_as_people_save_it_reads_like_a_clean_one(text):
    found = [(row.get("name"), row.get("lat"), row.problem) for row in rows(text)]
    assert found == [("Depot", "1.5", None), ("The Mill", "2", None)]


def test_rows_know_their_first_line_when_cells_span_several():
    found = rows('Title\n\nname,lat\n"a\nb, ""c""",1\n\nd,2\n')
    assert [(row.line, row.get("name")) for row in found] == [(4, 'a\nb, "c"'), (7, "d")]


@pytest.mark.parametrize("names", [['"Go" he said', "b"], ['"open', "b", "c"], ['"open', "b", 'shut"']])
def test_stray_quotes_in_an_unquoted_file_swallow_no_rows(names):
    assert [row.get("name") for row in rows("lat\tname\n" + "".join(f"1\t{name}\n" for name in names))] == names


def test_a_quoted_cell_of_several_lines_is_whole_after_a_stray_quote():
    assert [row.get("name") for row in rows('lat,name\n1,"open\n2,b\n3,"c\nd"\n')] == ['"open', "b", "c\nd"]


def test_a_row_gives_a_heading_as_written_for_its_unit():
    [row] = rows("name,Lat (deg)\na,1\n")
    assert (row.heading("lat"), row.heading("note")) == ("Lat (deg)", "")


def test_a_single_column_keeps_its_commas():
    assert [row.get("name") for row in rows('name\nSpring, TX\n"Katy, TX"\n')] == ["Spring, TX", "Katy, TX"]


def test_a_row_of_the_wrong_width_has_a_problem_and_the_next_is_fine():
    long, short, fine = rows("lat,name\n1,Spring, TX\nTotal\n2,Katy\n")
    assert "3 cells under 2 headings" in long.problem
    assert "ends after 1 of its 2" in short.problem
    assert fine.problem is None


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Shelters\nsite;lat\nDepot;1\n", r"no column for name \(name, dirección\) among the headings 'site, lat'"),
        (b"name,lat,name\na,1,b\n", "line 1: two columns are headed name"),
        (b"name,lat\na,1,2\n", "line 2: 3 cells"),
        ("name\nCañada\n".encode("cp1252"), "not UTF-8"),
        (b"\n", "no header row"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, message):
    (tmp_path / "t.csv").write_bytes(content)
    with pytest.raises(PlacestreamError, match=message):
        read_table(tmp_path / "t.csv", COLUMNS, ["name"])


def test_a_byte_order_mark_is_not_part_of_the_first_heading(tmp_path):
    (tmp_path / "t.csv").write_text('"name",lat\nCañada,1\n', encoding="utf-8-sig")
    assert read_table(tmp_path / "t.csv", COLUMNS, ["name"])[0].get("name") == "Cañada"
