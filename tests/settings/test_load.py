import pytest

from placestream.errors import PlacestreamError
from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.load import load_settings


def load(tmp_path, toml, **flags):
    (tmp_path / "settings.toml").write_text(toml, encoding="utf-8")
    return load_settings(GeoparserSettings, flags, tmp_path / "settings.toml")


def test_a_flag_beats_a_variable_which_beats_the_file(tmp_path, monkeypatch):
    assert load(tmp_path, "repeat_cache = 1").repeat_cache == 1
    monkeypatch.setenv("PLACESTREAM_REPEAT_CACHE", "2")
    assert load(tmp_path, "repeat_cache = 1").repeat_cache == 2
    assert load(tmp_path, "repeat_cache = 1", repeat_cache="3").repeat_cache == 3


def test_a_file_may_spell_keys_as_flags_and_hold_those_of_other_commands(tmp_path):
    assert load(tmp_path, '\ufeffRepeat-Cache = 5\r\ninput_topic = "raw"\r\n').repeat_cache == 5


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("repeat_cash = 1", "no setting called repeat_cash. Did you mean repeat_cache?"),
        ("repeat_cache = -1", "--repeat-cache: Input should be greater than or equal to 0"),
        ("device = cpu", "is not a TOML file"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, toml, message):
    with pytest.raises(PlacestreamError) as error:
        load(tmp_path, toml)
    assert message in str(error.value)


def test_a_misspelt_variable_is_refused_and_those_of_kubernetes_are_not(tmp_path, monkeypatch):
    for name in ("PORT", "SERVICE_HOST", "MAP_SERVICE_PORT", "CONFIG"):
        monkeypatch.setenv(f"PLACESTREAM_{name}", "tcp://10.0.0.1:80")
    assert load(tmp_path, "").block_list is None
    monkeypatch.setenv("PLACESTREAM_BLOCKLIST", "never.txt")
    with pytest.raises(PlacestreamError, match="Did you mean PLACESTREAM_BLOCK_LIST"):
        load(tmp_path, "")
