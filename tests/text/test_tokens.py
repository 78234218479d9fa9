import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from placestream.text.tokens import HANDLE, HASH, JOINER, LINK, name_key, tokenise

POST_LIKE = st.text(st.sampled_from("aAbéİßñ1 .'’-#@_:/\n🌊\u0301") | st.characters(), max_size=60)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I45 is shut", "I|45|is|shut"),
        ("The U.S. and St. Louis", "The|U.S|.|and|St|.|Louis"),
        ("Houston's O'Hare", "Houston|'s|O'Hare"),
        ("¡Ayuda! ¿Dónde?", "¡|Ayuda|!|¿|Dónde|?"),
        ("desde EE. UU. hoy", "desde|EE. UU|.|hoy"),
        ("M4.5 at 10:30", "M|4.5|at|10:30"),
        ("🌊🌊Houston...", "🌊🌊|Houston|..."),
        ("Bogotáhttps://example.org/x", "Bogotá|https://example.org/x"),
        ("see elpais.com/espana/madrid", "see|elpais.com/espana/madrid"),
        ("st.louis/chicago", "st|.|louis|/|chicago"),
        ("@wu.boston.gov and @wu.Boston", "@wu.boston.gov|and|@wu|.|Boston"),
        ("O´Higgins", "O´Higgins"),
        ("Concepcio\u0301n", "Concepcio\u0301n"),
    ],
)
def test_words(text, words):
    assert "|".join(tokenise(text, "en").words) == words


@pytest.mark.parametrize(
    ("hashtag", "lang", "words"),
    [
        ("#houstonflood", "en", "houston flood"),
        ("#PrayForLouisiana", "en", "Pray For Louisiana"),
        ("#prayforparis", "en", "pray for paris"),
        ("#NYCFlood", "en", "NYC Flood"),
        ("#SAfires", "en", "SA fires"),
        ("#txwx", "en", "tx wx"),
        ("#eqnz", "en", "eq nz"),
        ("#Kuykendahl", "en", "Kuykendahl"),
        ("#kathmandu", "en", "kathmandu"),
        ("#Dorian2019", "en", "Dorian 2019"),
        ("# HoustonStrong", "en", "Houston Strong"),
        ("#flood_kerala", "en", "flood kerala"),
        ("#terremotochile", "es", "terremoto chile"),
        ("#ConcepciónChile", "es", "Concepción Chile"),
    ],
)
def test_hashtags_split_by_case_and_frequency(hashtag, lang, words):
    tokens = tokenise(hashtag, lang)
    assert tokens.words == ("#", *words.split())
    assert all(tokens.in_hashtag)


def test_links_handles_and_marks_have_keys_that_are_no_words():
    keys = tokenise("@houston Port-au-Prince #x www.texas.gov", "en").keys
    assert keys == (HANDLE, "port", JOINER, "au", JOINER, "prince", HASH, "x", LINK)


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("St. Louis", "st louis"),
        ("İZMİR", "izmir"),
        ("Côte d’Ivoire", "cote divoire"),
        ("Łódź", "lodz"),
        ("I-45", "i 45"),
    ],
)
def test_a_name_has_the_key_of_its_tokens(name, key):
    assert name_key(name) == key == " ".join(filter(None, tokenise(name, "en").keys))


@settings(max_examples=400, derandomize=True, deadline=None)
@given(POST_LIKE)
def test_offsets_slice_and_run_forward(text):
    tokens = tokenise(text, "en")
    assert [text[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)] == list(tokens.words)
    assert all(tokens.words)
    assert all(end <= start for end, start in zip(tokens.ends, tokens.starts[1:], strict=False))


@pytest.mark.parametrize("text", ["a" * 25_000, "#" + "flood" * 5000, "#" + "aB" * 12_500, "a." * 12_500])
def test_one_huge_word_is_tokenised_whole(text):
    assert "".join(tokenise(text, "en").words) == text
