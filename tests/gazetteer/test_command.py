import json

from click.testing import CliRunner

from placestream.cli.main import main


def run(*arguments):
    return CliRunner().invoke(main, ["gazetteer", *map(str, arguments)])


def test_build_adds_to_the_default_and_a_bad_row_sets_the_exit_status(tmp_path, write_extract):
    extract = write_extract(
        tmp_path / "town.osm.pbf", [({"highway": "primary", "name": "Lamar Avenue"}, [(0, 0), (9, 0)])]
    )
    names = tmp_path / "alternateNames.txt"
    names.write_text("1\t4736286\tabbr\tTxs\t\t\t\t\n2\t4736286\n")
    built = run("build", "--out", tmp_path / "mine", extract, names)
    assert built.exit_code == 1
    assert "Added 1 place" in built.stdout and "alternateNames.txt, line 2" in built.stderr
    for name, expected in (("Lamar Ave", "Lamar Avenue"), ("txs", "Texas"), ("Talca", "Talca")):
        found = run("search", "--gazetteer", tmp_path / "mine", "--json", "--limit", 1, name)
        assert json.loads(found.stdout)["name"] == expected


def test_files_need_a_folder_to_go_to():
    refused = run("build", __file__)
    assert refused.exit_code == 2 and "--out" in refused.stderr


def test_search_prints_a_table_and_says_what_it_left_off(tiny):
    header, first, rest = run("search", "--gazetteer", tiny.folder, "--limit", 1, "PARÍS").stdout.splitlines()
    assert header.split()[:2] == ["name", "kind"]
    assert first.split()[:5] == ["Paris", "city", "FR", "48.85", "2.35"]
    assert rest == "and 1 more"


def test_search_takes_its_gazetteer_from_the_settings_file(tiny, tmp_path):
    (tmp_path / "settings.toml").write_text(f"gazetteer = '{tiny.folder}'\narea = 'FR'\n")
    assert len(run("search", "--config", tmp_path / "settings.toml", "--json", "Paris").stdout.splitlines()) == 2


def test_search_offers_close_names_when_there_is_none(tiny):
    missed = run("search", "--gazetteer", tiny.folder, "Consepcion")
    assert missed.exit_code == 1 and "Close names: concepcion" in missed.stderr
