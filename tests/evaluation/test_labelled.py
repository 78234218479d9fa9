import json

import pytest

from placestream.errors import PlacestreamError
from placestream.evaluation.report import read_sets
from placestream.settings.posts import PostSettings

GOOD = {"id": 1, "text": "🌊 Katy", "places": [{"start": 2, "end": 6, "text": "Katy"}]}


@pytest.mark.parametrize("content", ["\ufeff" + json.dumps(GOOD) + "\r\n\r\n", json.dumps([GOOD], indent=2)])
def test_lines_and_arrays_are_read(tmp_path, content):
    (tmp_path / "gold.json").write_text(content, encoding="utf-8")
    [(_, post)] = read_sets([tmp_path / "gold.json"], PostSettings())["gold"]
    assert (post.id, post.places[0].start) == ("1", 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not valid JSON"),
        ({"text": "Katy"}, "places: Field required"),
        (GOOD | {"places": [{"start": 3, "end": 6, "text": "Katy"}]}, "3:6 is 'aty', not 'Katy'"),
        (GOOD | {"places": [{"start": 3, "end": 7}]}, "3:7 is not a span"),
        (GOOD | {"places": [{"start": 2, "end": 6, "lat": 30}]}, "places.0: lat and lon go together"),
        (GOOD | {"places": [{"start": 2, "end": 6, "lat": -95, "lon": 30}]}, "places.0.lat: "),
        (GOOD | {"places": [{"start": 2, "end": 6, "latitude": 30}]}, "places.0: lat and lon go together"),
        (GOOD | {"places": [{"start": 2, "end": 6}] * 2}, "a span is labelled twice"),
    ],
)
def test_a_bad_label_stops_the_run_and_names_its_line(tmp_path, line, cause):
    (tmp_path / "gold.jsonl").write_text(f"{json.dumps(GOOD)}\n{line if isinstance(line, str) else json.dumps(line)}\n")
    with pytest.raises(PlacestreamError, match=f"gold.jsonl, line 2: {cause}"):
        read_sets([tmp_path / "gold.jsonl"], PostSettings())


def test_files_of_the_same_name_keep_their_own_rows(tmp_path):
    paths = [tmp_path / "gold.jsonl", tmp_path / "gold.json"]
    for path in paths:
        path.write_text(json.dumps(GOOD))
    assert list(read_sets(paths, PostSettings())) == [str(path) for path in paths]
