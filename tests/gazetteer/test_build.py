import json
import subprocess
import sys
from pathlib import Path

import pytest
from tests.gazetteer.small import build_from_rows

from placestream.errors import PlacestreamError
from placestream.gazetteer import layout
from placestream.gazetteer.build import sole_builder
from placestream.gazetteer.cache import CACHE_VARIABLE, default_path
from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.progress import Steps
from placestream.gazetteer.row import Row
from placestream.places import Kind

TALCA, LOTA = Row("Talca", Kind.CITY, -35.4, -71.7), Row("Lota", Kind.CITY, -37.1, -73.2)


@pytest.fixture
def folder(tmp_path):
    build_from_rows([TALCA], tmp_path / "mine")
    return tmp_path / "mine"


def test_a_rebuild_replaces_the_gazetteer_while_an_open_one_keeps_working(folder):
    before = open_gazetteer(folder)
    build_from_rows([LOTA], folder)
    after = open_gazetteer(folder)
    assert before.lookup("talca") and after.lookup("lota") and not after.lookup("talca")
    assert before.version != after.version


def test_the_same_rows_give_the_same_version(folder, tmp_path):
    build_from_rows([TALCA], tmp_path / "again")
    assert open_gazetteer(folder).version == open_gazetteer(tmp_path / "again").version


def test_an_interrupted_build_leaves_the_old_gazetteer_and_no_draft(folder):
    def rows():
        yield LOTA
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        build_from_rows(rows(), folder)
    assert open_gazetteer(folder).lookup("talca")
    assert [path for path in folder.parent.iterdir() if path.is_dir()] == [folder]


def test_a_killed_build_does_not_hinder_the_next(folder):
    script = (
        "import os, pathlib, sys; from tests.gazetteer.small import build_from_rows;"
        "build_from_rows(map(os._exit, [9]), pathlib.Path(sys.argv[1]))"
    )
    assert subprocess.run([sys.executable, "-c", script, folder], cwd=Path(__file__).parents[2]).returncode == 9
    assert open_gazetteer(folder).lookup("talca")
    build_from_rows([LOTA], folder)
    assert open_gazetteer(folder).lookup("lota")


def test_a_folder_with_the_users_own_files_is_not_replaced(folder):
    (folder / "CL.zip").write_text("mine")
    with pytest.raises(PlacestreamError, match=r"holds CL\.zip"):
        build_from_rows([LOTA], folder)
    assert (folder / "CL.zip").read_text() == "mine"


def test_another_format_is_refused_with_the_command_that_rebuilds_it(folder):
    (folder / layout.MANIFEST).write_text(json.dumps({"format": 99, "arguments": ["/data/my file.zip"]}))
    with pytest.raises(PlacestreamError, match="has format 99") as error:
        open_gazetteer(folder)
    assert str(error.value).endswith(f"placestream gazetteer build --out {folder} '/data/my file.zip'")


@pytest.mark.parametrize("name", [layout.MANIFEST, layout.KEYS, layout.RECORDS])
def test_a_file_cut_short_is_refused(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:9])
    with pytest.raises(PlacestreamError, match="placestream gazetteer build"):
        open_gazetteer(folder)


def test_a_missing_gazetteer_is_named(tmp_path):
    with pytest.raises(PlacestreamError, match="absent does not exist"):
        open_gazetteer(tmp_path / "absent")


def test_a_cache_that_cannot_be_written_names_the_variable_that_moves_it(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "file" / "cache"))
    with pytest.raises(PlacestreamError, match=CACHE_VARIABLE):
        open_gazetteer()


def test_a_second_process_waits_for_the_default_gazetteer_and_does_not_build_it_again(folder, tmp_path, monkeypatch):
    monkeypatch.setenv(CACHE_VARIABLE, str(tmp_path / "cache"))
    script = "from placestream.gazetteer.index import open_gazetteer; print(len(open_gazetteer()))"
    with sole_builder(default_path(), Steps()):
        second = subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert b"Waiting for another process" in second.stderr.readline()
        folder.rename(default_path())
    assert second.communicate(timeout=120) == (b"1\n", b"")
