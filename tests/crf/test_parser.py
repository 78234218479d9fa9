"""The whole CRF path with the shipped models. In a post, [a] is a toponym, <a> a street and {a} a building."""

import re
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.gazetteer.small import build_from_rows

from placestream.crf.parser import CrfGeoparser
from placestream.crf.tagger import lexicon_name, model_name
from placestream.errors import PlacestreamError
from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.row import Row
from placestream.places import Kind
from placestream.settings.geoparser import GeoparserSettings

BRACKETS = {Kind.OTHER: "[]", Kind.STREET: "<>", Kind.BUILDING: "{}"}

TOPONYMS = [
    "Calles anegadas en [Sant Cugat del Valles]",
    "Nevada histórica en [Madrid] [España]",
    "Need water, necesitamos agua en [Ponce]",
    "sin luz en [concepcion] y [talcahuano] #terremoto[chile]",
    "Fuerza [Chileee], réplica fuerte en [Talcahuno]",
    "¿Alguien sabe si [Sedaví] tiene agua? ¡En [Alfafar] no!",
    "EVACUAN [VILLA CARLOS PAZ] POR LOS INCENDIOS EN [CORDOBA]",
    "Las llamas bajan hacia [Capilla del Monte], en la provincia de [Córdoba]",
    "El [río Guadalhorce] se sale en [Álora]",
    "Un vecino de [Zorvatejo] nos manda estas fotos",
    "Todo nuestro apoyo #fuerza[catarroja] #DANA[Valencia]",
    "La {Universidad de Valencia} cierra y [Valencia] suspende las clases",
]
STREETS_AND_BUILDINGS = [
    "Cortada la <Avenida de la Constitución> en [Sevilla] por la lluvia",
    "Coches atrapados en la <V-30> y en la <CV-36>",
    "Camión volcado en la <Ruta 5 Sur>, cerca de [Linares]",
    "Choque en la <calle 80> con <carrera 7>",
    "se inundo la <av. ricardo lyon> otra vez",
    "Reciben ropa en <Avda. Blasco Ibáñez> 28, [Valencia]",
    "Evacúan el {Hospital de Talca}",
    "Los vecinos dormirán en el {Polideportivo de Utiel}",
    "Sigue ardiendo la {refinería de #Cartagena}",
    "Punto de recogida:\n<Calle Colón>\n[Paiporta]",
]
NOT_PLACES = [
    "Mi tía Concepción ya tiene agua, gracias a todos",
    "El huracán Patricia se acerca a [Manzanillo]",
    "Hablamos con Marta Toledo, que lo perdió todo",
    "Los argentinos mandan ayuda",
    "La calle está llena de barro y el hospital sin luz",
    "Me quito las botas y me voy a dormir",
    "Miles de afectados por Katrina",
    "El paso de María dejó sin luz a [Utuado]",
    "Refugios abiertos en el Condado [Harris]",
]
CATALAN_AND_GALICIAN = [
    "L'aigua arriba als primers pisos a [Catarroja]",
    "Un cotxe atrapat prop d'[Alzira]",
    "Han tancat el <carrer de Sants> per una fuita de gas",
    "O lume segue sen control en [Verín]",
]
ENGLISH = [
    "Water rising on <Kuykendahl Rd> in [Spring], [TX]",
    "Shelter open at {Rice University} in [Houston]",
    "Hurricane Florence nears [Wilmington], [NC]",
    "stay safe everyone #[houston]flood",
]


def marked(parser, post, pack="es"):
    text = re.sub(r"[][<>{}]", "", post)
    for mention in reversed(parser.find_all([text], pack)[0]):
        opening, closing = BRACKETS[mention.kind]
        text = f"{text[: mention.start]}{opening}{text[mention.start : mention.end]}{closing}{text[mention.end :]}"
    return text


@pytest.mark.parametrize("post", TOPONYMS + STREETS_AND_BUILDINGS + NOT_PLACES + CATALAN_AND_GALICIAN)
def test_the_spanish_pack_finds_exactly_the_places(crf, post):
    assert marked(crf, post) == post


@pytest.mark.parametrize("post", ENGLISH)
def test_the_english_pack_finds_exactly_the_places(crf, post):
    assert marked(crf, post, "en") == post


def test_a_demonym_is_a_mention_only_when_the_setting_asks(world):
    asking = CrfGeoparser(world, GeoparserSettings(demonym_mentions=True))
    post = "Bomberos [argentinos] llegan a [Chile]"
    assert marked(asking, post) == post


def test_a_street_of_the_users_gazetteer_is_found_though_its_words_are_ordinary(crf, tmp_path):
    build_from_rows([Row("Calle Sal Si Puedes", Kind.STREET, 28.1, -15.4, 1, 1, "ES")], tmp_path / "own")
    own = CrfGeoparser(open_gazetteer(tmp_path / "own"), GeoparserSettings())
    post = "se ha caido un arbol en la <calle sal si puedes> hace un rato"
    assert marked(own, post) == post
    assert marked(crf, post) != post


def test_a_name_that_the_gazetteer_confirms_is_surer_than_an_unknown_one(crf):
    (known,), (unknown,) = crf.find_all(
        [f"Un vecino de {town} nos escribe" for town in ("Albacete", "Zorvatejo")], "es"
    )
    assert 0.5 <= unknown.confidence < known.confidence <= 1


def test_decomposed_accents_and_emoji_keep_offsets(crf):
    post = "🌊🌊 Inundaciones en [Ma\u0301laga] y [Almeri\u0301a]"
    assert marked(crf, post) == post


def test_every_line_of_a_very_long_text_is_read(crf):
    assert len(crf.find_all(["Sin luz en Viña del Mar #fuerzasanjuan\n" * 500], "es")[0]) == 1000


PIECES = st.sampled_from(
    [
        "calle",
        "Av.",
        "Hospital",
        "de",
        "la",
        "#",
        "#sanjuan",
        "Chile",
        "V",
        "-",
        "30",
        "d'",
        '"',
        "\n",
        " ",
        " ",
        ".",
        "ß",
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(PIECES | st.text(max_size=4), max_size=14).map("".join), st.sampled_from(["es", "en"]))
def test_mentions_of_any_text_are_in_order_within_a_line_and_apart(crf, text, pack):
    [mentions] = crf.find_all([text], pack)
    for mention in mentions:
        name = text[mention.start : mention.end]
        assert name == name.strip() != ""
        assert "\n" not in name
        assert 0.5 <= mention.confidence <= 1
    assert all(before.end <= after.start for before, after in pairwise(mentions))


def test_threads_sharing_a_parser_get_what_one_would(crf):
    posts = (TOPONYMS + STREETS_AND_BUILDINGS) * 10
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(lambda post: marked(crf, post), posts)) == [marked(crf, post) for post in posts]


def test_an_unknown_pack_is_refused_by_name(crf):
    with pytest.raises(PlacestreamError, match=r"no word pack for 'fr'.*en, es"):
        crf.find_all(["Inondations à Nice"], "fr")


@pytest.mark.parametrize("name", [model_name("es"), lexicon_name("es")])
def test_a_damaged_model_file_is_named(world, tmp_path, name):
    (tmp_path / name).write_bytes(b"not a model" * 20)
    with pytest.raises(PlacestreamError, match=f"{name} is missing or damaged"):
        CrfGeoparser(world, GeoparserSettings(models=tmp_path)).find_all(["Sismo en Lima"], "es")
