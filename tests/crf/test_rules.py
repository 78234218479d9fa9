"""Preparation and the three parsers that need no training."""

import pytest

from placestream.crf.lexicon import Tag
from placestream.crf.merge import merge
from placestream.crf.reading import Span
from placestream.places import Kind


def found(examiner, text, wanted):
    post, spans, _ = examiner.examine(text)
    return [text[post.tokens.starts[s.first] : post.tokens.ends[s.stop - 1]] for s in spans if wanted(s)]


@pytest.mark.parametrize(
    ("word", "lemma", "tag"),
    [
        ("inundaciones", "inundacion", Tag.NOUN),
        ("destruyeron", "destruir", Tag.VERB),
        ("peligrosas", "peligroso", Tag.ADJECTIVE),
        ("hacia", "hacia", Tag.PREPOSITION),
        ("zorvatizaron", "zorvatizaron", Tag.VERB),  # unlisted, so by its ending
    ],
)
def test_the_lexicon_gives_lemma_and_part_of_speech(lexicon, word, lemma, tag):
    assert lexicon.lexeme(word)[:2] == (lemma, tag)


@pytest.mark.parametrize(
    ("hashtag", "words"),
    [
        ("#terremotochile", "terremoto chile"),
        ("#temblorcr", "temblor cr"),
        ("#incendiotorrelapaja", "incendio torrelapaja"),
        ("#danaalpartir", "dana alpartir"),
        ("#IncendioMontecorto", "Incendio Montecorto"),
        ("#temblores", "temblores"),
    ],
)
def test_a_hashtag_is_split_around_the_name_in_it(examiner, hashtag, words):
    text = f"ojo {hashtag} hoy"
    tokens = examiner.examine(text).post.tokens
    assert " ".join(tokens.words) == f"ojo # {words} hoy"
    assert [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)] == list(tokens.words)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Accidente en Santiago de Compostela", ["Santiago de Compostela"]),
        ("Lluvia en la provincia de Esmeraldas", ["Esmeraldas"]),
        ("Lluvia en el Estado de México", ["Estado de México"]),
        ("sin agua en puente alto", ["puente alto"]),
        ("Réplica en Talcahuno", ["Talcahuno"]),
        ("Solo pido la paz y la esperanza", []),
        ("Llegué a Santiago. De Compostela nada", ["Santiago", "Compostela"]),
    ],
)
def test_the_gazetteer_parser_takes_the_longest_name_that_is_not_ordinary_words(examiner, text, names):
    assert found(examiner, text, lambda span: span.rule in ("word", "phrase", "misspelled")) == names


@pytest.mark.parametrize(
    ("text", "streets"),
    [
        ("Cortada la Avenida de la Constitución por obras", ["Avenida de la Constitución"]),
        ("choque en la calle 80 con carrera 7", ["calle 80", "carrera 7"]),
        ("Choque en la Cra. 87B con 127 ahora", ["Cra. 87B", "127"]),
        ("Nieve en la Ruta 5 Sur y en la V-30", ["Ruta 5 Sur", "V-30"]),
        ("Acopio en Calle 5 de Abril", ["Calle 5 de Abril"]),
        ("Acopio en calle Prat 834 #Temuco", ["calle Prat"]),
        ("Agua en la calle Mayor. Vecinos piden ayuda", ["calle Mayor"]),
        ("Quedaron en la calle 30 familias", []),
        ("La calle está cortada", []),
    ],
)
def test_the_street_parser(examiner, text, streets):
    assert found(examiner, text, lambda span: span.kind is Kind.STREET) == streets


@pytest.mark.parametrize(
    ("text", "buildings"),
    [
        ("Cierra el aeropuerto internacional de Santiago hoy", ["aeropuerto internacional de Santiago"]),
        ('Se cayó el edificio "Borde Río" anoche', ['edificio "Borde Río"']),
        ("Misa en la Iglesia de la Merced", ["Iglesia de la Merced"]),
        ("acopio en la plaza de puente alto", ["plaza de puente alto"]),
        ("El hospital no tiene luz", []),
    ],
)
def test_the_building_parser(examiner, text, buildings):
    assert found(examiner, text, lambda span: span.kind is Kind.BUILDING) == buildings


def test_merging_adds_up_agreement_keeps_the_surer_of_an_overlap_and_drops_the_doubtful(examiner):
    text = "Hospital de Talca y Talca y Lima"
    spans = {
        Span(0, 3, Kind.BUILDING, "crf", 0.0): 0.6,
        Span(0, 3, Kind.BUILDING, "named building", 0.4): 0.6,
        Span(2, 3, Kind.OTHER, "word", 0.4): 0.4,
        Span(4, 5, Kind.OTHER, "word", 0.4): 0.4,
        Span(6, 7, Kind.OTHER, "word", 0.25): 0.1,
    }
    mentions = merge(examiner.examine(text).post, spans)
    assert [(text[m.start : m.end], m.start, m.confidence) for m in mentions] == [
        ("Hospital de Talca", 0, 0.76),
        ("Talca", 20, 0.64),
    ]
