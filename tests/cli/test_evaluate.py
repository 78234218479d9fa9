import json

import pytest
from click.testing import CliRunner

from placestream.cli.main import main

TEXT = "Inundaciones en las calles de Barcelona esta noche"
BARCELONA = {"start": 30, "end": 39, "lat": 41.39, "lon": 2.16}


@pytest.fixture
def evaluate(tmp_path):
    for name, label in {"spain": BARCELONA, "venezuela": BARCELONA | {"lat": 10.14, "lon": -64.69}}.items():
        (tmp_path / f"{name}.jsonl").write_text(json.dumps({"id": name[0], "text": TEXT, "places": [label]}))
    return lambda *flags: CliRunner().invoke(main, ["evaluate", *map(str, sorted(tmp_path.iterdir())), *flags])


def test_each_file_has_a_row_above_the_mean_and_errors_are_listed(evaluate):
    result = evaluate("--errors")
    assert result.exit_code == 0
    assert f"venezuela, line 1 (id 'v'): {TEXT!r}\n  wrong place: 'Barcelona' pinned to Barcelona" in result.stdout
    heading, *rows = (line.split() for line in result.stdout.splitlines()[-4:])
    column = heading.index("acc_10km")
    assert [(row[0], row[column]) for row in rows] == [("spain", "1.000"), ("venezuela", "0.000"), ("mean", "0.500")]


def test_the_geoparsers_settings_apply(evaluate):
    rows = json.loads(evaluate("--json", "--errors", "--area", "VE").stdout)
    assert {name: row["geo_acc"] for name, row in rows.items()} == {"spain": 0, "venezuela": 1, "mean": 0.5}
