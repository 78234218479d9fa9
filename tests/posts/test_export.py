import csv
import io
import json
import subprocess

import pytest
from tests.posts.test_located import LOCATED
from tests.programs import require

from placestream.posts.export import export

PLACED = LOCATED.to_record()
UNPLACED = PLACED | {"id": "903", "places": [], "location": None}


def written(records, format_name, **options):
    return b"".join(export(records, format_name, **options)).decode()


def csv_rows(records, **options):
    return list(csv.DictReader(io.StringIO(written(records, "csv", **options), newline="")))


def test_geojson_has_a_feature_per_post_with_longitude_first():
    placed, unplaced = json.loads(written([PLACED, UNPLACED], "geojson"))["features"]
    assert placed["geometry"] == {"type": "Point", "coordinates": [-95.42, 30.08]}
    assert placed["properties"].items() >= {"id": "902", "name": "Spring", "places": PLACED["places"]}.items()
    assert unplaced["geometry"] is None


def test_no_posts_still_make_a_whole_file():
    assert json.loads(written([], "geojson")) == {"type": "FeatureCollection", "features": []}
    assert written([], "csv").startswith("id,created_at,")


def test_gdal_reads_the_geojson_as_points_with_typed_fields(tmp_path):
    path = tmp_path / "posts.geojson"
    path.write_text(written([UNPLACED, PLACED], "geojson"))
    done = subprocess.run([require("ogrinfo"), "-al", path], capture_output=True, text=True, check=True)
    for expected in ("Geometry: Point", "Feature Count: 2", "created_at: DateTime", "POINT (-95.42 30.08)"):
        assert expected in done.stdout
    assert done.stderr == ""


def test_csv_has_a_row_per_post_and_leaves_negative_numbers_alone():
    placed, unplaced = csv_rows([PLACED | {"reposts": 4}, UNPLACED], extra=["reposts"])
    assert (placed["place_names"], placed["lat"], placed["lon"], placed["reposts"]) == (
        "Spring",
        "30.08",
        "-95.42",
        "4",
    )
    assert (unplaced["id"], unplaced["lat"]) == ("903", "")


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", "  =1", "＝1"])
def test_no_csv_cell_starts_a_formula(text):
    record = PLACED | {"id": text, "text": text, "places": [{"text": text}]}
    [row] = csv_rows([record | {"location": PLACED["location"] | {"name": text}}])
    assert [row[column][0] for column in ("id", "text", "place_names", "name")] == ["'"] * 4


@pytest.mark.parametrize("text", ["a;=1+1", 'a;"=1', "a\n=1+1", "a\t@SUM(A1)", "a;-1+cmd|x"])
def test_nor_does_one_when_a_spreadsheet_splits_at_another_separator(text):
    assert csv_rows([PLACED | {"text": text}])[0]["text"].count("'") == 1


@pytest.mark.parametrize("text", ['He said "go", so\r\nwe went', "Closed:\n- Main St\n@county", "1+1=2; ñ 🌊"])
def test_other_text_comes_back_from_csv_unchanged(text):
    assert csv_rows([PLACED | {"text": text}])[0]["text"] == text
