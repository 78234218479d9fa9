import numpy as np

from placestream.gazpne.classifier import TAGGER_FILE
from placestream.models import SHIPPED
from placestream.text.pos import PosTagger
from placestream.text.tokens import tokenise


def test_tags_a_post():
    tokens = tokenise("The water is rising in Galveston", "en")
    assert PosTagger(SHIPPED / TAGGER_FILE).tag(tokens) == ["D", "N", "V", "V", "P", "^"]


def test_a_text_scores_the_same_among_others():
    tagger = PosTagger(SHIPPED / TAGGER_FILE)
    texts = [tokenise(text, "en") for text in ("", "Help us", "", "Roads shut in Leeds", "")]
    assert np.array_equal(tagger.scores(texts), np.concatenate([tagger.scores([tokens]) for tokens in texts]))
