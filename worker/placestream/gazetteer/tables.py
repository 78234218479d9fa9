"""Reading the tab-separated tables that ship with the package."""

from collections.abc import Iterator
from pathlib import Path

from placestream.text.word_lists import read_list

WORDS = Path(__file__).with_name("words")


def read_table(path: Path, columns: int = 0) -> Iterator[list[str]]:
    """The rows that are not blank or comments. Short ones are filled out to `columns` with empty cells."""
    for line in read_list(path):
        cells = line.split("\t")
        yield cells + [""] * (columns - len(cells))


def split_list(cell: str) -> list[str]:
    return [item for item in cell.split("|") if item]


def word_table(name: str) -> dict[str, list[str]]:
    """A table in words/ whose rows are a word and a list."""
    return {word: split_list(cell) for word, cell in read_table(WORDS / name, 2)}
