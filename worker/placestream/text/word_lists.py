"""Reading the package's word lists."""

from pathlib import Path


def read_list(path: Path) -> list[str]:
    """One item a line. Blank lines and those that start with "# " are passed over."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line.strip() and not line.startswith("# ")]


def read_sections(path: Path) -> dict[str, list[str]]:
    """Lines of "section: item, item". A section may take several lines."""
    sections: dict[str, list[str]] = {}
    for line in read_list(path):
        section, _, items = line.partition(": ")
        sections.setdefault(section, []).extend(items.split(", "))
    return sections
