import pytest

from placestream.errors import PlacestreamError
from placestream.gazpne.masked_lm.rules import Findings, is_place
from placestream.gazpne.masked_lm.word_types import MODEL_FILE, Alternative, TypeMix, WordTypes
from placestream.models import SHIPPED
from placestream.settings.masked_lm import MaskedLmSettings

WORD_TYPES = WordTypes.load(SHIPPED / MODEL_FILE)


def estimate(words):
    return WORD_TYPES.estimate(Alternative(word, 1) for word in words.split())


@pytest.mark.parametrize(
    ("name", "intrinsic", "extrinsic", "probabilities", "valid"),
    [
        ("Trump", "President Person Leader Village", "President He Trump Obama", [(0.25, 0.75), (0, 1)], False),
        ("Clinton", "President Leader Artist Town", "Houston Texas LA Louisiana", [(0.25, 0.75), (1, 0)], True),
        ("I 290", "song comet band highway", "bridge road street traffic", [(0.25, 0), (0.75, 0)], True),
    ],
)
def test_the_rows_of_table_1_come_out_as_in_the_paper(name, intrinsic, extrinsic, probabilities, valid):
    found = Findings(estimate(intrinsic), estimate(extrinsic), numbered_or_abbreviated=name == "I 290")
    assert [found.intrinsic[:2], found.extrinsic[:2]] == probabilities
    assert is_place(found, MaskedLmSettings()) is valid


def test_equation_1_gives_each_word_its_score_for_its_likeliest_type_alone():
    types = WordTypes({"Jordan": TypeMix(0.4, 0.6), "Lima": TypeMix(0.9), "the": TypeMix(0.2)})
    scores = {"Jordan": 1, "Lima": 4, "the": 2, "unlisted": 3}
    assert types.estimate(Alternative(*item) for item in scores.items()) == TypeMix(0.4, 0.1)
    assert types.estimate([]) == TypeMix()


@pytest.mark.parametrize(
    ("found", "valid", "setting_that_turns_it"),
    [
        (Findings(TypeMix(0.9), TypeMix(0.1, 0.3), parents=[TypeMix(0, 0.7)]), False, {"person_threshold": 0.8}),
        (Findings(TypeMix(), TypeMix(0.25, 0.5), True), True, {"abbreviation_threshold": 0.3}),
        (Findings(TypeMix(0.35), TypeMix(0.2)), True, {"combined_threshold": 0.6}),
        (Findings(TypeMix(0, 1), TypeMix(0.35, 0.1)), True, {"extrinsic_threshold": 0.4}),
    ],
    ids=["R1", "R2", "R3 by both", "R3 by context"],
)
def test_each_rule_turns_on_its_threshold(found, valid, setting_that_turns_it):
    assert is_place(found, MaskedLmSettings()) is valid
    assert is_place(found, MaskedLmSettings(**setting_that_turns_it)) is not valid


@pytest.mark.parametrize(
    ("found", "valid"),
    [
        (Findings(TypeMix(0.9), TypeMix(0.3, 0.1), parents=[TypeMix(0, 0.9)]), True),
        (Findings(TypeMix(), TypeMix(0.25, 0.5)), False),
        (Findings(TypeMix(0.4, 0, 0.6), TypeMix(0.2, 0, 0.3)), False),
        (Findings(TypeMix(), TypeMix(0.4, 0.5)), False),
    ],
    ids=["R1 needs the context", "R2 needs an abbreviation", "R3 by both needs the lead", "R3 by context too"],
)
def test_no_rule_fires_on_a_part_of_its_conditions(found, valid):
    assert is_place(found, MaskedLmSettings()) is valid


@pytest.mark.parametrize(("word", "likeliest"), [("Tulsa", 0), ("Mozambique", 0), ("Samantha", 1), ("Subaru", 2)])
def test_words_that_are_no_seeds_take_the_type_of_their_neighbours(word, likeliest):
    assert estimate(word)[likeliest] == 1


def test_a_dictionary_is_read_back_and_one_of_another_release_refused(tmp_path, monkeypatch):
    WordTypes({"Ñuñoa": TypeMix(0.75, 0.25)}).save(tmp_path / MODEL_FILE)
    assert WordTypes.load(tmp_path / MODEL_FILE).prior("Ñuñoa") == TypeMix(0.75, 0.25)
    monkeypatch.setattr("placestream.gazpne.masked_lm.word_types._HEADER", "word-types 2")
    with pytest.raises(PlacestreamError, match="train word-types"):
        WordTypes.load(tmp_path / MODEL_FILE)
