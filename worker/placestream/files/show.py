"""One located post, laid out for a terminal."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.table import Table
from rich.text import Text

from placestream.places import Match
from placestream.posts.located import LocatedPost, full_name

_RESOLVED, _UNRESOLVED = "bold black on green", "bold black on yellow"
# A post must not be able to send the terminal commands. Line breaks and tabs stay.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def highlighted(text: str, spans: Iterable[tuple[int, int, bool]], console: Console) -> Text:
    """Colours each (start, end, resolved), or brackets it where there is no colour."""
    opening, closing = ("[", "]") if console.color_system is None or console.no_color else ("", "")
    text, line, done = printable(text), Text(), 0
    for start, end, resolved in spans:
        line.append(text[done:start])
        line.append(opening + text[start:end] + closing, _RESOLVED if resolved else _UNRESOLVED)
        done = end
    return line.append(text[done:])


def show_post(located: LocatedPost) -> None:
    """The text with its places highlighted, then what each one is, then the pin."""
    console = Console(highlight=False, markup=False, emoji=False)
    table = Table("Place", "Kind", "Resolved to", "Lat, lon", "Confidence", box=None, pad_edge=False)
    for place in located.places:
        table.add_row(printable(place.text), place.kind, *(_cells(place.match) if place.match else ["not resolved"]))
        for candidate in place.candidates or ():
            table.add_row("  candidate", candidate.kind, *_cells(candidate.match), style="dim")
            table.add_row("", "", _evidence(candidate.evidence), style="dim italic")
        if place.unlisted:
            table.add_row("  none of them", "", _evidence(place.unlisted), style="dim italic")
    spans = [(place.start, place.end, place.match is not None) for place in located.places]
    console.print(highlighted(located.text, spans, console), end="\n\n", soft_wrap=True)
    if located.places:
        console.print(table, "")
    if pin := located.location:
        where = f"{pin.point.lat:.4f}, {pin.point.lon:.4f}"
        console.print(f"Location: {printable(pin.name or where)} ({where}), within {round(pin.radius_km, 1):g} km")
    elif located.extractor is None and located.lang:
        console.print(f"No location: the post's language is {located.lang}, which no model here reads.")
    else:
        console.print("No location.")


def _evidence(weights: dict[str, float]) -> str:
    return ", ".join(f"{piece} {weight:+.1f}" for piece, weight in weights.items())


def _cells(match: Match) -> list[str]:
    return [printable(full_name(match)), f"{match.lat:.4f}, {match.lon:.4f}", f"{match.confidence:.2f}"]
