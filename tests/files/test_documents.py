import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.posts.test_reader_properties import seeded

from placestream.files.documents import BrokenDocument, split_documents


class Trickle(io.StringIO):
    """Gives a few characters a read, so that every token is cut somewhere."""

    def __init__(self, text, step):
        super().__init__(text)
        self.step = step

    def read(self, _):
        return super().read(self.step)


texts = st.text('a"\\{}[],\n🌊', max_size=8)
records = texts | st.integers() | st.dictionaries(texts, texts | st.lists(st.dictionaries(texts, texts, max_size=1)))


@seeded
@given(st.lists(records, max_size=4), st.sampled_from([None, 2]), st.integers(1, 9))
def test_an_array_is_cut_into_its_members_wherever_reads_end(members, indent, step):
    text = Trickle(json.dumps(members, indent=indent), step)
    assert [json.loads(record) for _, record in split_documents(text, 10_000)] == members


@seeded
@given(st.text('a"\\{}[],\n ', max_size=30))
def test_any_text_gives_pieces_of_itself_or_a_broken_document(text):
    try:
        assert all(record in text for _, record in split_documents(io.StringIO(text), 100))
    except BrokenDocument as error:
        assert 1 <= error.line <= text.count("\n") + 1


def test_a_bad_member_costs_no_others_and_each_has_its_line():
    text = '[\n{"a": 1,},\n{\n "a": "unclosed\n},\n{"a": 3}\n]'
    assert [line for line, _ in split_documents(io.StringIO(text), 100)] == [2, 3, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[{},\n{", "never closed"),
        ("[{},\n{}", "before the array"),
        ('[{},\n{"a": "' + "a" * 10**5, "over 100 bytes"),
    ],
    ids=["record", "array", "limit"],
)
def test_an_end_that_never_comes_is_reported(text, cause):
    with pytest.raises(BrokenDocument, match=cause) as raised:
        list(split_documents(io.StringIO(text), 100))
    assert raised.value.line == 2
