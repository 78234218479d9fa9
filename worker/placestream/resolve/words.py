"""The lists in words.txt and usual_meanings.txt."""

from pathlib import Path

from placestream.places import Kind
from placestream.text.word_lists import read_sections

_SECTIONS = read_sections(Path(__file__).with_name("words.txt"))


def _family(first_word: str) -> dict[str, list[str]]:
    """The sections whose names start with a word, by the rest of the name."""
    return {name.partition(" ")[2]: words for name, words in _SECTIONS.items() if name.startswith(f"{first_word} ")}


def _kinds_by_word(family: str) -> dict[str, frozenset[Kind]]:
    return {word: frozenset(map(Kind, kinds.split())) for kinds, words in _family(family).items() for word in words}


ARTICLES = frozenset(_SECTIONS["article"])
SIDES = {word: side.upper() for side, names in _family("side").items() for word in names}
PARTS_BEFORE = ARTICLES.union(SIDES, _SECTIONS["part before"])
PARTS_AFTER = frozenset(_SECTIONS["part after"])
GROUNDS = frozenset(_SECTIONS["grounds"])
TOPICS = tuple(_SECTIONS["topic"])
TOPICS_BEFORE = tuple(_SECTIONS["topic before"])
CODES_OR_WORDS = frozenset(_SECTIONS["code or word"])
LINKS = frozenset(_SECTIONS["link"])
BEFORE_AN_EPITHET = tuple(f" {word} " for word in _SECTIONS["epithet"])
KIND_WORDS = _kinds_by_word("kinds")
SMALL = frozenset(_SECTIONS["small"])
KINDS_BEFORE = _kinds_by_word("before")
KINDS_AFTER = KIND_WORDS | _kinds_by_word("after")
BEFORE_A_TOWN = frozenset(_SECTIONS["leads to a town"])
BEFORE_A_QUARTER = frozenset(_SECTIONS["leads to a quarter"])
SHORT_FORMS = [(short, word) for short, word in map(str.split, _SECTIONS["short"])]
# What a name starts with and ends with, and the pattern of its other wording.
REWORDINGS = [(*said.split("{}"), meant) for said, meant in (pair.split(" = ") for pair in _SECTIONS["reworded"])]
RIVER_NAMES = tuple(_SECTIONS["river name"])
FEATURE_NAMES = (*RIVER_NAMES, *_SECTIONS["feature name"])
RIVER_TALK = tuple(_SECTIONS["river talk"])
CIVIC = frozenset(_SECTIONS["civic"])
LOCAL = CIVIC.union(_SECTIONS["local"])
GENERIC = LOCAL.union(KIND_WORDS, SIDES, _SECTIONS["feature"])  # those that tell one name from another least
COLLEGE = frozenset(_SECTIONS["college"])
PATRONS = frozenset(_SECTIONS["patron"])
NAMESAKE = frozenset(_SECTIONS["namesake"])
SAINTS = frozenset(_SECTIONS["saint"])
CROSSING = frozenset(_SECTIONS["crossing"])
LIST = frozenset(_SECTIONS["list"])
INSIDE = frozenset(_SECTIONS["inside"])
GOING = tuple(_SECTIONS["going"])
HELPING = tuple(_SECTIONS["helping"])
HELPED = frozenset(_SECTIONS["helped"])
SCENE = frozenset(_SECTIONS["scene"])
CENTRE = tuple(_SECTIONS["centre"])
ASIDE = tuple(_SECTIONS["aside"])
COMPARED = tuple(_SECTIONS["compared"])
DISASTER = tuple(_SECTIONS["disaster"])
DISASTER_OF = tuple(_SECTIONS["disaster of"])
RESPONDER = tuple(_SECTIONS["responder"])
ORIGIN = frozenset(_SECTIONS["origin"])
OWN_COLUMNS = _family("column")
OWN_KINDS = {word: kind for kind in Kind for word in (kind.value, *_family("own").get(kind, ()))}
FILLERS = ARTICLES | LINKS
AT = frozenset(_SECTIONS["at"])
CORNER = frozenset(_SECTIONS["corner"])
STREET = frozenset(_SECTIONS["street"])
ADDRESS = frozenset(_SECTIONS["address"])

# By language and name, the country and perhaps the division ("US", "US.SC"), or else the kind, of what it mostly means.
USUAL_MEANINGS = {
    (section.split()[0], name): section.split()[1]
    for section, names in read_sections(Path(__file__).with_name("usual_meanings.txt")).items()
    for name in names
}
