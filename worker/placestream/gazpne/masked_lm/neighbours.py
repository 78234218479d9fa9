"""What the words and names around a name say of it."""

from placestream.gazpne.candidates import ClassifiedPost
from placestream.gazpne.masked_lm.names import Name, Standing
from placestream.gazpne.masked_lm.spelling import PROPER_NOUN, WORDS, Span
from placestream.gazpne.masked_lm.weighing import Support
from placestream.places import Kind

_MOST_PARENT_WORDS = 3
_HOUSE_NUMBER_DIGITS = range(3, 6)  # a shorter number before a street is more often a count or a date


def parental_sequences(post: ClassifiedPost, name: Name) -> list[Span]:
    """The runs of proper nouns that hold a one-word name: "Donald Trump" for "Trump"."""
    if name.stop - name.first > 1:
        return []
    return [
        (first, first + length)
        for length in range(2, _MOST_PARENT_WORDS + 1)
        for first in range(max(0, name.stop - length), name.stop)
        if post.tags[first : first + length] == [PROPER_NOUN] * length
    ]


def support_of_words(post: ClassifiedPost, name: Name) -> Support:
    after_preposition = name.first > 0 and post.tokens.keys[name.first - 1] in WORDS["surely_locative"]
    return Support.SOME if after_preposition and post.tags[name.first] == PROPER_NOUN else Support.NONE


def support_of_place(post: ClassifiedPost, name: Name, place: Name) -> Support:
    """What an accepted place says for the name next to it."""
    left, right = sorted((name, place), key=lambda n: n.first)
    between = " ".join(post.tokens.words[left.stop : right.first]).lower()
    if between in ("", ",") and right.kind is Kind.STATE and left.kind is not Kind.STATE:
        in_state = between == "," or right.numbered_or_abbreviated
        if in_state and (place is right or name.numbered_or_abbreviated):
            return Support.ADDRESS
    listed = between == "," or between in WORDS["joining"] or (between == "" and left.kind is Kind.STREET)
    return Support.SOME if listed else Support.NONE


def grown(post: ClassifiedPost, name: Name, free: range) -> Span:
    """The name with the house number or compass word that belongs to it, as far as the `free` tokens go."""
    keys, first, stop = post.tokens.keys, name.first, name.stop
    if name.kind is Kind.STREET and name.standing is not Standing.LISTED:
        if name.numbered_or_abbreviated and stop in free and keys[stop] in WORDS["compass"]:
            stop += len(keys[stop]) > 1 or post.tokens.words[stop].isupper()
        if first - 1 in free and keys[first - 1] in WORDS["compass"]:
            first -= 1
        if first - 1 in free and keys[first - 1].isdigit() and len(keys[first - 1]) in _HOUSE_NUMBER_DIGITS:
            first -= not name.numbered_or_abbreviated
    elif first - 1 in free and keys[first - 1] in WORDS["part"] and post.tokens.words[first - 1][0].isupper():
        first -= 1
    return first, stop
