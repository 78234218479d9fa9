import pytest
from tests.gazetteer.small import build_from_rows

from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.row import Row
from placestream.language.alignment import original_spans
from placestream.places import Kind
from placestream.text.tokens import tokenise


@pytest.fixture(scope="module")
def gazetteer(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world") / "gazetteer"
    build_from_rows([Row("London", Kind.CITY, 51.5, -0.1, primaries=["Londres"], alternates=["Лондон"])], folder)
    return open_gazetteer(folder)


@pytest.mark.parametrize(
    ("name", "kind", "text", "expected"),
    [
        ("Vina del Mar", Kind.CITY, "🔥 arde VIÑA DEL MAR", "VIÑA DEL MAR"),
        ("Chile", Kind.COUNTRY, "fuerza #terremotochile", "chile"),
        ("Port au Prince", Kind.CITY, "séisme à Port-au-Prince", "Port-au-Prince"),
        ("London", Kind.CITY, "nieva en Londres", "Londres"),
        ("London", Kind.CITY, "снег, Лондон закрыт", "Лондон"),
        ("Italy", Kind.COUNTRY, "sismo en Italia", "Italia"),
        ("Talca Hospital", Kind.BUILDING, "evacúan el Hospital de Talca hoy", "Hospital de Talca"),
        ("Constitution Avenue", Kind.STREET, "en la Avenida de la Constitución", "Avenida de la Constitución"),
        ("Prat Street", Kind.STREET, "agua en la calle Prat", "calle Prat"),
        ("Chillan Valley", Kind.OTHER, "cerca de Chillán", "Chillán"),
        ("China", Kind.COUNTRY, "sismo en Chile", None),
        ("lake shore", Kind.NATURAL, "puente sobre el agua", None),
    ],
)
def test_an_english_name_is_found_in_the_original_or_not_at_all(gazetteer, name, kind, text, expected):
    tokens = tokenise(text, "es")
    span = next(original_spans(name, kind, tokens, range(len(tokens)), gazetteer), None)
    assert (span and text[tokens.starts[span[0]] : tokens.ends[span[-1]]]) == expected
