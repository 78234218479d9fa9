"""One located post, laid out for a terminal."""

import re

from rich.console import Console
from rich.table import Table
from rich.text import Text

from placestream.places import Match
from placestream.posts.located import LocatedPost

_RESOLVED, _UNRESOLVED = "bold black on green", "bold black on yellow"
# A post must not be able to send the terminal commands. Line breaks and tabs stay.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def show_post(located: LocatedPost) -> None:
    """The text with its places highlighted, or in brackets where there is no colour; then what each one is."""
    console = Console(highlight=False, markup=False, emoji=False)
    opening, closing = ("[", "]") if console.color_system is None or console.no_color else ("", "")
    text, line, done = printable(located.text), Text(), 0
    table = Table("Place", "Kind", "Resolved to", "Lat, lon", "Confidence", box=None, pad_edge=False)
    for place in located.places:
        name = text[place.start : place.end]
        line.append(text[done : place.start])
        line.append(opening + name + closing, _RESOLVED if place.match else _UNRESOLVED)
        done = place.end
        table.add_row(name, place.kind, *(_cells(place.match) if place.match else ["not resolved"]))
        for candidate in place.candidates or ():
            table.add_row("  candidate", candidate.kind, *_cells(candidate.match), style="dim")
            evidence = ", ".join(f"{piece} {weight:+.1f}" for piece, weight in candidate.evidence.items())
            table.add_row("", "", evidence, style="dim italic")
    console.print(line.append(text[done:]), end="\n\n", soft_wrap=True)
    if located.places:
        console.print(table, "")
    if pin := located.location:
        where = f"{pin.point.lat:.4f}, {pin.point.lon:.4f}"
        console.print(f"Location: {printable(pin.name or where)} ({where}), within {round(pin.radius_km, 1):g} km")
    elif located.extractor is None and located.lang:
        console.print(f"No location: the post's language is {located.lang}, which no model here reads.")
    else:
        console.print("No location.")


def _cells(match: Match) -> list[str]:
    parts = dict.fromkeys(part for part in (match.name, match.admin1, match.country) if part)
    return [printable(", ".join(parts)), f"{match.lat:.4f}, {match.lon:.4f}", f"{match.confidence:.2f}"]
