import csv
import gzip
import json

import pytest
from click.testing import CliRunner
from tests.posts.samples import V1

from placestream.cli.main import main
from placestream.resolve.resolver import Resolver

TEXTS = ["Flooding in Houston, Texas tonight", "https://t.co/x", "Inundaciones en las calles de Barcelona esta noche"]
LINES = "".join(json.dumps({"id": number, "text": text}) + "\n" for number, text in enumerate(TEXTS))


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def locate(*arguments, given=None):
    return CliRunner().invoke(main, ["locate", *arguments], input=given, catch_exceptions=False)


def records(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_every_post_has_the_librarys_record_and_notices_have_none(geoparser):
    lines = [*LINES.splitlines(), '{"limit": {"track": 1}}', '{"delete": {"status": {"id": 1}}}', json.dumps(V1)]
    result = locate("-", given="\n".join(lines))
    assert (result.exit_code, result.stderr) == (0, "")
    assert records(result) == [located.to_record() for located in geoparser.locate(map(str.encode, lines))]
    assert [record["id"] for record in records(result)] == ["0", "1", "2", "901"]


def test_bad_lines_and_files_are_named_and_the_rest_go_through(tmp_path):
    (tmp_path / "a.jsonl").write_text('{"id": 9}\n' + LINES)
    (tmp_path / "b.jsonl.gz").write_bytes(gzip.compress(LINES.encode())[:-8])
    (tmp_path / "c.txt").write_text("\nHelp\n")
    result = locate("a.jsonl", "b.jsonl.gz", "c.txt")
    assert result.exit_code == 1
    assert [record["id"] for record in records(result)] == [*"012012", "c.txt:2"]
    line, file, summary = result.stderr.splitlines()
    assert line.startswith("a.jsonl, line 1: the record is in no known format")
    assert file.startswith("b.jsonl.gz: the gzip data is cut short")
    assert "2 could not be read" in summary


def test_a_post_that_makes_a_stage_raise_is_named_and_the_others_go_through(monkeypatch):
    resolve = Resolver.resolve
    monkeypatch.setattr(Resolver, "resolve", lambda self, post, *rest: 1 / int(post.id) and resolve(self, post, *rest))
    result = locate("-", given=LINES)
    assert result.exit_code == 1
    assert [record["id"] for record in records(result)] == ["1", "2"]
    assert "standard input, line 1: post '0' failed: resolve raised ZeroDivisionError" in result.stderr


def test_area_mode_only_leaves_out_the_posts_elsewhere():
    [record] = records(locate("-", "--area", "ES", "--area-mode", "only", "--explain", given=LINES))
    assert (record["id"], record["location"]["in_area"]) == ("2", True)
    assert record["places"][0]["candidates"][0]["evidence"]


def test_text_outside_an_only_area_gives_no_record():
    options = "--area", "ES", "--area-mode", "only", "--format", "jsonl"
    assert [len(records(locate("--text", text, *options))) for text in TEXTS] == [0, 0, 1]


def test_the_outputs_ending_picks_the_format(tmp_path):
    locate("-", "-o", "out.CSV", given=LINES)
    with (tmp_path / "out.CSV").open(encoding="utf-8-sig", newline="") as file:
        assert [row["country"] for row in csv.DictReader(file)] == ["US", "", "ES"]


def test_an_output_ending_in_gz_is_zipped(tmp_path):
    locate("-", "-o", "out.geojson.gz", given=LINES)
    assert len(json.loads(gzip.decompress((tmp_path / "out.geojson.gz").read_bytes()))["features"]) == 3


def test_a_time_format_that_is_no_pattern_is_refused():
    assert "--time-format: give a strptime pattern" in locate("-", "--time-format", "dd/MM/yyyy", given=LINES).stderr


def test_geojson_is_one_document_across_batches():
    result = locate("-", "--format", "geojson", "--lanes", "1", given=LINES * 100)
    assert len(json.loads(result.stdout)["features"]) == 300


def test_an_input_is_never_overwritten(tmp_path):
    (tmp_path / "a.jsonl").write_text(LINES)
    assert "also an input" in locate("a.jsonl", "-o", "./a.jsonl").stderr
    assert "also an input" in locate("--text", "Katy", "--block-list", "a.jsonl", "-o", "a.jsonl").stderr
    assert (tmp_path / "a.jsonl").read_text() == LINES


def test_an_output_that_cannot_be_written_is_one_line():
    result = locate("-", "-o", "missing/out.jsonl", given=LINES)
    assert result.exit_code == 1
    assert "missing/out.jsonl" in result.stderr


def test_text_shows_the_places_marked_and_passes_on_no_terminal_commands():
    shown = locate("--text", f"{TEXTS[2]} \x1b[2J [bold]").stdout
    assert shown.startswith("Inundaciones en las calles de [Barcelona] esta noche  [2J [bold]\n")
    assert "Location: Barcelona (41." in shown


def test_text_gives_the_record_when_a_format_is_named():
    assert records(locate("--text", TEXTS[2], "--format", "jsonl"))[0]["location"]["country"] == "ES"
