import pytest

from placestream.gazpne.masked_lm.estimator import TypeEstimator
from placestream.gazpne.masked_lm.sentences import MaskedSentence, extrinsic_sentence, name_of
from placestream.gazpne.masked_lm.word_types import Alternative, TypeMix, WordTypes
from placestream.text.tokens import tokenise


def test_the_extrinsic_sentence_is_the_post_as_prose_around_the_mask():
    tokens = tokenise("@kprc2 stay safe, #houstonflood https://example.org/x", "en")
    at = tokens.words.index("houston")
    assert extrinsic_sentence(tokens, at, at + 1) == MaskedSentence("@USER stay safe,", " flood")


@pytest.mark.parametrize(
    ("written", "name"),
    [("gulf of mexico", "Gulf of Mexico"), ("HOUSTON", "Houston"), ("McAllen", "McAllen"), ("u.s", "US"), ("tx", "TX")],
)
def test_a_name_is_given_the_case_of_a_name(written, name):
    tokens = tokenise(written, "en")
    assert name_of(tokens, 0, len(tokens)) == name


class NotingFiller:
    def __init__(self):
        self.asked = []

    def fill(self, sentences):
        self.asked += [sentence.before for sentence in sentences]
        return [[Alternative("town", 1)] for _ in sentences]


def test_the_model_is_asked_only_about_names_that_neither_dictionary_nor_cache_holds():
    filler = NotingFiller()
    estimator = TypeEstimator(filler, filler, WordTypes({"town": TypeMix(1), "Trump": TypeMix(0, 1)}), cached_names=2)
    found = estimator.intrinsic(["Trump", "Alvin", "Alvin", "Bacliff"])
    assert found == {"Trump": TypeMix(0, 1), "Alvin": TypeMix(1), "Bacliff": TypeMix(1)}
    for name in ["Alvin", "Clute", "Alvin", "Bacliff"]:
        estimator.intrinsic([name])
    assert filler.asked == ["Alvin is a", "Bacliff is a", "Clute is a", "Bacliff is a"]
