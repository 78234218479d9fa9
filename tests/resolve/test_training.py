import json

import pytest
from tests.resolve.world import pins

from placestream.errors import PlacestreamError
from placestream.models import SHIPPED
from placestream.resolve.weights import WEIGHTS_FILE, Weights, weights_in
from placestream.training.resolver.fit import fit
from placestream.training.resolver.labels import read_geocoded
from placestream.training.resolver.priors import PRIORS


def write_data(world, folder, event, places):
    """Posts of one event, each naming one place."""
    rows = [
        {
            "text": name,
            "event": f"{event}{'' if event.endswith('2016') else number}",
            "places": [{"start": 0, "end": len(name), "lat": lat, "lon": lon, "bbox": [lat, lat, lon, lon]}],
        }
        for number, (name, lat, lon) in enumerate(places)
    ]
    for name in ("en/idrisi_geocoding", "en/wnut16", "en/wnut17", "en/neel2016", "es/disasters"):
        path = folder / f"{name.replace('/', '/train/')}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in rows if "idrisi" in name))
    return read_geocoded(folder, world)["idrisi"]


def test_fitting_follows_the_labels_and_its_weights_replace_the_shipped(world, resolver, make_resolver, tmp_path):
    weights = fit(world, write_data(world, tmp_path, "storm", [("Toledo", 39.86, -4.02)] * 200))
    weights.save(tmp_path / WEIGHTS_FILE)
    assert pins(resolver, "[Toledo]") == ["Toledo, US-OH"]
    assert pins(make_resolver(models=tmp_path), "[Toledo]") == ["Toledo, ES-CM"]
    assert weights["in the area"] == PRIORS["in the area"].weight


def test_held_out_events_are_not_fitted_on(world, tmp_path):
    posts = write_data(world, tmp_path, "italy_earthquake_aug_2016", [("Toledo", 39.86, -4.02)] * 20)
    with pytest.raises(PlacestreamError, match="no labelled mention"):
        fit(world, posts)


def test_the_shipped_weights_cover_every_piece_of_evidence():
    assert set(Weights.load(SHIPPED / WEIGHTS_FILE)) == set(PRIORS)


def test_weights_of_another_format_are_refused_with_the_command_that_makes_them(make_resolver, tmp_path):
    (tmp_path / WEIGHTS_FILE).write_text('{"format": 99}')
    with pytest.raises(PlacestreamError, match=r"format 99.*placestream train resolver"):
        make_resolver(models=tmp_path)


def test_evidence_that_a_users_weights_lack_keeps_its_shipped_weight(tmp_path):
    Weights({"prominence": 1.0}).save(tmp_path / WEIGHTS_FILE)
    assert weights_in(tmp_path) == weights_in(None) | {"prominence": 1.0}
