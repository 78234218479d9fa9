import itertools
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from placestream import Geoparser
from placestream.geoparser import Batch
from placestream.posts.post import Post
from placestream.recent import Recent

ENGLISH, SPANISH = "Streets are under water in Galveston, Texas", "Se ha inundado todo el centro de Sevilla"


def test_each_post_takes_its_path_and_comes_back_in_order(geoparser):
    located = geoparser.locate([SPANISH, "", {"id": 7, "text": ENGLISH}, b'{"id": "8", "text": "https://example.org"}'])
    assert [post.extractor for post in located] == ["crf", None, "gazpne2", None]
    assert [post.location and post.location.name[:6] for post in located] == ["Sevill", None, "Galves", None]
    assert [post.id for post in located[2:]] == ["7", "8"]


def test_one_text_is_one_post_and_not_its_letters(geoparser):
    assert [post.text for post in geoparser.locate(ENGLISH)] == [ENGLISH]


def test_stream_reads_no_further_than_it_must(geoparser):
    assert next(geoparser.stream(itertools.repeat(ENGLISH))).location.name == "Galveston"


def test_a_repeated_text_skips_the_models_and_gives_the_same_places(geoparser):
    [first] = geoparser.locate([ENGLISH])
    batch = Batch([Post("again", ENGLISH)])
    geoparser.stages["route"](batch)
    geoparser.stages["resolve"](batch)
    assert batch.located[0].places == first.places != ()


def test_the_cache_drops_the_text_used_longest_ago():
    cache = Recent(2)
    for text in "aba":
        if cache.get(text) is None:
            cache.put(text, ())
    cache.put("c", ())
    assert [cache.get(text) for text in "abc"] == [(), None, ()]


def test_a_misspelt_keyword_is_refused():
    with pytest.raises(ValueError, match="disambiguater"):
        Geoparser(disambiguater="distilled")


def test_the_cpu_path_imports_neither_torch_nor_kafka():
    program = (
        f"import sys, placestream; placestream.Geoparser(device='cpu').locate([{ENGLISH!r}, {SPANISH!r}]);"
        "print(sorted({'torch', 'transformers', 'faust', 'aiokafka'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "[]\n"


PIECES = st.sampled_from(
    ["Houston", "en Talca", " ", ", ", "#", "St.", "calle 80", "'s", "-", "İ", "🌊", "\n", "of", "5"]
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.lists(PIECES | st.text(max_size=4), max_size=12).map("".join), max_size=6))
def test_any_text_is_located_and_its_places_slice(geoparser, texts):
    for text, post in zip(texts, geoparser.locate(texts), strict=True):
        assert post.text == text
        assert all(text[place.start : place.end] == place.text != "" for place in post.places)


def test_long_posts_are_taken_a_few_at_a_time(geoparser):
    numbers = itertools.count()
    posts = (ENGLISH + " and so on" * 2000 for _ in numbers)
    assert next(geoparser.stream(posts)).location.name == "Galveston"
    assert next(numbers) <= 20


def test_numbers_from_numpy_and_databases_are_read(geoparser):
    [located] = geoparser.locate([{"id": np.int64(7), "text": "rain", "lat": Decimal("29.7"), "lon": Decimal("-95.4")}])
    assert (located.id, located.location.point.lon) == ("7", -95.4)
