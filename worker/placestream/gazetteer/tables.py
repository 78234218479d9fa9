"""Reading the tab-separated tables that ship with the package."""

from collections.abc import Iterator
from pathlib import Path

WORDS = Path(__file__).with_name("words")


def read_table(path: Path, columns: int = 0) -> Iterator[list[str]]:
    """The rows that are not blank or comments. Short ones are filled out to `columns` with empty cells."""
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            if line.strip() and not line.startswith("#"):
                cells = line.rstrip("\r\n").split("\t")
                yield cells + [""] * (columns - len(cells))


def split_list(cell: str) -> list[str]:
    return [item for item in cell.split("|") if item]


def word_table(name: str) -> dict[str, list[str]]:
    """A table in words/ whose rows are a word and a list."""
    return {word: split_list(cell) for word, cell in read_table(WORDS / name, 2)}
