import random

import numpy as np
import pytest

from placestream.errors import PlacestreamError
from placestream.language.detector import MODEL_FILE, DetectorModel, FastDetector
from placestream.language.router import Route, Router
from placestream.models import SHIPPED
from placestream.posts.located import Extractor
from placestream.posts.post import Post
from placestream.settings.geoparser import GeoparserSettings

ENGLISH = [
    "The river is over the road and the school is being evacuated",
    "Hail in Paris, Texas",
    "No power in Ponce",
    "FLOODING IN SAN JUAN PUERTO RICO",
    "Storm Batters London And Brussels",
    "#keralafloods",
    "#PrayForParis #StaySafe",
    "Earthquake in San Pedro de los Milagros, Santa Rosa de Osos",
    "Flooding in São João da Boa Vista",
    "M 5.1 - 12 km SSW of Tallaboa, Puerto Rico",
    "RT @proteccion_civil_de_madrid: roads closed https://example.org/las-calles-estan-cortadas",
    "Chile earthquake",
    "EL PASO SHOOTING",
]
SPANISH = [
    "El río se ha desbordado y están evacuando el colegio",
    "Ayuda en Paiporta https://example.org/breaking-news-today",
    "sin luz en concepcion y talcahuano",
    "INCENDIO EN CORDOBA",
    "#terremotochile",
    "Nevada histórica en Madrid España",
    "Recogen mantas en Catedral de Santa Ana, Las Palmas",
    "Tiroteo en New York Times Square",
    "Need water, necesitamos agua en Ponce",
]
OTHER = {
    "Enchente em Porto Alegre deixa muitos mortos": "pt",
    "Inondations à Paris ce matin": "fr",
    "Terremoto a Roma, paura tra la gente": "it",
    "Hochwasser in Köln, die Straßen sind gesperrt": "de",
    "В Москве сильный снегопад": "ru",
    "Пожар в Москве https://example.org/news": "ru",
    "Երկրաշարժ Երևանում": "hy",
    "東京で大きな地震がありました": "ja",
}


def route(text, hint=None, **settings):
    return Router(GeoparserSettings(**settings)).route([Post("1", text, lang_hint=hint)])[0]


@pytest.mark.parametrize("text", ENGLISH)
def test_english_takes_the_english_path_however_it_is_written(text):
    assert route(text) == Route("en", Extractor.GAZPNE2, "en")


@pytest.mark.parametrize("text", SPANISH)
def test_spanish_takes_the_spanish_path_however_it_is_written(text):
    assert route(text) == Route("es", Extractor.CRF, "es")


@pytest.mark.parametrize(
    ("text", "lang"),
    [("L'aigua arriba als primers pisos a Catarroja", "ca"), ("O lume xa chega ás casas, hoxe non durmimos", "gl")],
)
def test_valencian_and_galician_take_the_spanish_path_under_their_own_name(text, lang):
    assert route(text) == Route(lang, Extractor.CRF, "es")


@pytest.mark.parametrize(("text", "lang"), OTHER.items())
def test_another_language_is_named_and_takes_no_path(text, lang):
    assert route(text) == Route(lang, None, "")


@pytest.mark.parametrize("detector", ["fast", "langdetect"])
def test_a_post_without_words_takes_no_path(detector):
    texts = ["", " \n", "https://example.org/flood-in-houston", "@someone", "RT @someone: 🌊 12:30", "\ud83c\x00"]
    router = Router(GeoparserSettings(language_detector=detector, translate_other=True))
    assert set(router.route([Post("1", text) for text in texts])) == {Route(None, None, "")}
    assert router.route([]) == []


def test_words_after_a_long_run_of_links_and_handles_are_still_read():
    assert route("@someone https://example.org/a " * 100 + "Inundaciones en Valencia y Alicante").lang == "es"


@pytest.mark.parametrize("hint", ["en", "es"])
def test_the_platforms_tag_settles_a_post_that_is_only_a_name(hint):
    assert route("Santa Rosa", hint).pack == hint


@pytest.mark.parametrize(
    ("text", "hint", "pack"),
    [(ENGLISH[0], "es", "en"), (SPANISH[0], "en", "es"), ("Houston", "de", "en"), ("Houston", "und", "en")],
)
def test_a_wrong_tag_costs_no_post_its_path(text, hint, pack):
    assert route(text, hint).pack == pack


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({"english_extractor": "crf"}, [("crf", "en"), ("crf", "es"), (None, "")]),
        ({"translate_spanish": True}, [("gazpne2", "en"), ("translated", "es"), (None, "")]),
        ({"translate_other": True}, [("gazpne2", "en"), ("crf", "es"), ("translated", "")]),
        ({"language": "es"}, [("crf", "es")] * 3),
        ({"language_detector": "both"}, [("gazpne2", "en"), ("crf", "es"), (None, "")]),
        ({"language_detector": "langdetect"}, [("gazpne2", "en"), ("crf", "es"), (None, "")]),
    ],
)
def test_settings_choose_the_paths(settings, expected):
    posts = [Post("1", text) for text in (ENGLISH[0], SPANISH[0], "Hochwasser in Köln, die Straßen sind gesperrt")]
    assert [found[1:] for found in Router(GeoparserSettings(**settings)).route(posts)] == expected


def shuffled_words(count):
    rng = random.Random(0)
    words = " ".join([*ENGLISH, *SPANISH, *OTHER]).split()
    return [" ".join(rng.choices(words, k=rng.randint(0, 5))) for _ in range(count)]


def test_probabilities_are_the_same_to_the_last_bit_in_any_batch():
    detector, texts = FastDetector(DetectorModel.load(SHIPPED / MODEL_FILE)), shuffled_words(200)
    alone = np.concatenate([detector.guess([text]).probabilities for text in texts])
    assert np.array_equal(detector.guess(texts).probabilities, alone)


@pytest.mark.parametrize("detector", ["both", "langdetect"])
def test_langdetect_gives_the_same_answer_each_time(detector):
    router, posts = Router(GeoparserSettings(language_detector=detector)), [Post("1", t) for t in shuffled_words(30)]
    assert router.route(posts) == router.route(posts[::-1])[::-1]


def test_a_detector_of_another_release_is_refused_with_the_fix(tmp_path):
    np.savez(tmp_path / MODEL_FILE, format=0)
    with pytest.raises(PlacestreamError, match="train router"):
        Router(GeoparserSettings(models=tmp_path))
