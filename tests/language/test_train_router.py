import json

import pytest
from click.testing import CliRunner

from placestream.cli.train_router import command
from placestream.language.router import Router
from placestream.posts.post import Post
from placestream.settings.geoparser import GeoparserSettings
from placestream.training.router.examples import DISASTER_SETS, LANGUAGE_SETS

pytest.importorskip("torch")

POSTS = {"en": "Water is rising in Leeds", "es": "El agua sube en Talca", "fr": "L'eau monte toujours à Nantes"}


def write(path, langs):
    path.parent.mkdir(parents=True, exist_ok=True)
    places = {lang: [{"start": text.rindex(" ") + 1, "end": len(text)}] for lang, text in POSTS.items()}
    rows = ({"text": f"{POSTS[lang]} {n}", "lang": lang, "places": places[lang]} for lang in langs for n in range(8))
    path.write_text("\n".join(map(json.dumps, rows)))


def test_the_router_uses_a_detector_that_train_made(tmp_path, monkeypatch):
    monkeypatch.setattr("placestream.training.router.fit._STEPS", 200)
    monkeypatch.setattr("placestream.training.router.fit._FOLDS", 1)
    for name in LANGUAGE_SETS:
        write(tmp_path / "language" / f"{name}.jsonl", POSTS)
    for lang, names in DISASTER_SETS.items():
        for name in names:
            write(tmp_path / lang / "train" / f"{name}.jsonl", [lang])
    result = CliRunner().invoke(command, ["--data", tmp_path, "--out", tmp_path / "models"])
    assert result.exit_code == 0, result.output
    assert (tmp_path / "models" / "language.npz").exists()
    routes = Router(GeoparserSettings(models=tmp_path / "models")).route([Post("1", t) for t in POSTS.values()])
    assert [route.lang for route in routes] == list(POSTS)
