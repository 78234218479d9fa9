import gzip
import json
import random

import pytest
from click.testing import CliRunner
from tests.gazetteer.small import build_from_rows

from placestream.cli.train_crf import command
from placestream.crf.lexicon import Lexicon, Tag, Usage
from placestream.crf.parser import CrfGeoparser
from placestream.crf.tagger import lexicon_name, model_name
from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.row import Row
from placestream.places import Kind
from placestream.settings.geoparser import GeoparserSettings
from placestream.training.corpus import corpus_file
from placestream.training.crf import lexicon, spanish
from placestream.training.crf.invent import Inventor
from placestream.training.crf.spanish_names import SpanishNames
from placestream.training.english.examples import Example, Mark

PLACES = [("Lorca", Kind.CITY), ("San Javier", Kind.CITY), ("Murcia", Kind.STATE), ("España", Kind.COUNTRY)]
NAMES = "name\tkind\tcountry\nCalle Cervantes\tstreet\tES\nLa Hoya\tpostal_locality\tES\n"
POST = {
    "text": "Ayer dijo Pedro que llueve en Madrid",
    "places": [{"start": 30, "end": 36, "kind": "toponym"}],
    "pos": [[5, 9, "vmis3s0"], [10, 15, "np0000p"], [27, 29, "sps00"]],
}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    build_from_rows([Row(name, kind, 38, -1, 5, 5, "ES") for name, kind in PLACES], folder / "built")
    for part in ("es/train", "gazetteer/names"):
        (folder / part).mkdir(parents=True)
    (folder / "gazetteer/names/es.tsv.gz").write_bytes(gzip.compress(NAMES.encode()))
    for corpus in ("disasters", "ancora", "conll2002", "mxnews", "xlime"):
        corpus_file(folder, "es", corpus).write_text(f"{json.dumps(POST)}\n" * 3)
    return folder


@pytest.fixture
def inventor(data):
    return Inventor(SpanishNames(open_gazetteer(data / "built"), data), random.Random(0))


def test_templates_are_filled_completely_and_mark_whole_names(inventor):
    for _ in range(2000):
        post = inventor.from_template()
        assert not set("{}[]|") & set(post.text), post.text
        assert all(post.text[mark.start].isalnum() and post.text[mark.end - 1] != " " for mark in post.marks), post.text


def test_swapping_names_keeps_the_rest_and_the_way_they_were_written(inventor):
    post = Example("sin luz en talca #FuerzaChile", (Mark(11, 16, Kind.OTHER), Mark(24, 29, Kind.OTHER)))
    for _ in range(50):
        swapped = inventor.with_other_names(post)
        town, tag = (swapped.text[mark.start : mark.end] for mark in swapped.marks)
        assert swapped.text == f"sin luz en {town} #Fuerza{tag}"
        assert town.islower()
        assert tag.isalnum()


def test_hard_posts_take_their_text_from_the_data_folder_and_their_places_from_the_list(tmp_path, monkeypatch):
    (tmp_path / "es/unlabelled").mkdir(parents=True)
    rows = [{"id": "1", "text": "Prat con Lynch, Talca"}, {"id": "2", "text": "Sin etiquetar"}]
    (tmp_path / "es/unlabelled/quake.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "list.txt").write_text("quake 1 0-4s 9-14m 16-21t\nquake 3 0-1t\n")
    monkeypatch.setattr(spanish, "_RELABELLED", tmp_path / "list.txt")
    (post,) = spanish.hard_posts(tmp_path)
    places = [(post.text[span.start : span.end], span.kind) for span in post.places]
    assert places == [("Prat", "street"), ("Lynch", "maybe"), ("Talca", "toponym")]


def test_the_command_writes_a_model_that_the_parser_uses(data, tmp_path, monkeypatch):
    monkeypatch.setattr(spanish, "TEMPLATE_POSTS", 500)
    monkeypatch.setattr(lexicon, "_LEAST_ZIPF", 4)
    arguments = ["--data", data, "--out", tmp_path, "--gazetteer", data / "built", "--pack", "es"]
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    assert {path.name for path in tmp_path.iterdir()} == {lexicon_name("es"), model_name("es")}

    learned = Lexicon(tmp_path / lexicon_name("es")).lexeme
    assert [learned(word).usage for word in ("madrid", "pedro", "dijo")] == [Usage.PLACE, Usage.NAME, Usage.LOWER]
    assert learned("dijo")[:2] == ("decir", Tag.VERB)
    parser = CrfGeoparser(open_gazetteer(data / "built"), GeoparserSettings(models=tmp_path))
    text = "Cortada la calle Mayor en Lorca"
    assert [text[found.start : found.end] for found in parser.find_all([text], "es")[0]] == ["calle Mayor", "Lorca"]
