"""The word lists that English training data is made from."""

from pathlib import Path

from placestream.text.word_lists import read_sections

WORDS = read_sections(Path(__file__).with_name("names.txt"))
ABBREVIATIONS: dict[str, list[str]] = {}
for _pair in WORDS["abbreviation"]:
    ABBREVIATIONS.setdefault(_pair.split()[0], []).append(_pair.split()[1])
