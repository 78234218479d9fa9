"""More training posts: templates filled in, names swapped, letter case changed."""

import random
import re
from dataclasses import replace

from placestream.places import Kind
from placestream.training.english.examples import Example, Mark
from placestream.training.english.name_pool import SLOT_KINDS, NamePool
from placestream.training.english.words import TEMPLATES, WORDS

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)(\+?)\}")  # a plus runs the name's words together, for a hashtag
# What may stand where a place of each kind stood.
_SWAPS = {
    Kind.COUNTRY: ["country", "country", "state", "town"],
    Kind.STATE: ["state", "state", "country", "town", "county"],
    Kind.COUNTY: ["county", "town"],
    Kind.CITY: ["town", "town", "town", "town", "neighbourhood", "county", "building", "water", "street"],
    Kind.NEIGHBOURHOOD: ["neighbourhood", "town"],
    Kind.STREET: ["street", "street", "highway"],
    Kind.BUILDING: ["building"],
    Kind.NATURAL: ["water", "land"],
}
_SURE = 0.9  # a soft label from which a name counts as known, and may be swapped


class Augmenter:
    def __init__(self, names: NamePool, rng: random.Random) -> None:
        self._names, self._rng = names, rng

    def from_template(self) -> Example:
        rng = self._rng
        template = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), rng.choice(TEMPLATES))
        text, marks, done = rng.choice(["", "", "", "RT @user: ", "@user "]), [], 0
        for slot in _SLOT.finditer(template):
            text += template[done : slot.start()]
            filler = self._filler(slot[1])
            filler = _run_together(filler) if slot[2] else filler
            if slot[1] in SLOT_KINDS:
                marks.append(Mark(len(text), len(text) + len(filler), SLOT_KINDS[slot[1]]))
            text, done = text + filler, slot.end()
        ending = rng.choice(["", "", ".", " https://t.co/a", f" #{rng.choice(WORDS['storm'] + WORDS['hazard'])}"])
        return Example(text + template[done:] + ending, tuple(marks))

    def _filler(self, slot: str) -> str:
        rng = self._rng
        if slot in SLOT_KINDS:
            return self._names.draw(slot)
        if slot.lower() in WORDS:
            word = rng.choice(WORDS[slot.lower()])
            return word.title() if slot.istitle() else word
        if slot == "last":
            return self._names.surname()
        return {
            "n": f"{rng.randint(2, 60)}",
            "digit": f"{rng.randint(1, 5)}",
            "zip": f"{rng.randint(10000, 99999)}",
            "year": f"{rng.randint(2010, 2030)}",
            "magnitude": f"{rng.uniform(1, 8):.1f}",
            "time": f"{rng.randint(1, 12)}{rng.choice(['', ':30', ':15'])}{rng.choice(['pm', ' PM', 'am', ' AM CDT'])}",
        }[slot]

    def with_other_names(self, example: Example) -> Example:
        """The post with its sure places replaced, so that they must be told from their context."""
        marks, edits = _whole_names(example.marks), []
        for i, mark in enumerate(marks):
            if mark.kind in _SWAPS and (mark.place or 0) >= _SURE and mark.begins >= _SURE:
                old = example.text[mark.start : mark.end]
                in_hashtag = re.search(r"#\w*$", example.text[: mark.start])
                slot = self._rng.choice(_SWAPS[mark.kind][: 4 if in_hashtag else None])
                new = self._names.draw("code" if mark.kind is Kind.STATE and len(old) == 2 else slot)
                new = _run_together(new) if in_hashtag else new
                new = new.lower() if old.islower() else new.upper() if old.isupper() and len(old) > 4 else new
                edits.append((mark.start, mark.end, new))
                marks[i] = Mark(mark.start, mark.end, mark.kind if len(old) == 2 else SLOT_KINDS[slot])
        return Example(example.text, tuple(marks)).edited(edits)

    def recased(self, example: Example, chance: float) -> Example:
        """With that chance, the post in lower case, or less often in upper or title case."""
        if self._rng.random() >= chance:
            return example
        text = self._rng.choice([str.lower] * 5 + [str.upper, _headline])(example.text)
        return replace(example, text=text) if len(text) == len(example.text) else example


def _headline(text: str) -> str:
    return re.sub(r"(?<!\S)[a-z](?!ttp)", lambda letter: letter[0].upper(), text)


def _run_together(name: str) -> str:
    return re.sub(r"\W", "", name)


def _whole_names(marks: tuple[Mark, ...]) -> list[Mark]:
    """Joins the teacher's marks, one a token, into names. A name is as sure as its least sure token."""
    joined: list[Mark] = []
    for mark in marks:
        last = joined[-1] if joined else None
        if last and mark.place and last.place and mark.begins < 0.5 and mark.start <= last.end + 1:
            if min(mark.place, last.place) >= _SURE:
                joined[-1] = replace(last, end=mark.end)
                continue
            if mark.place > 1 - _SURE:  # the name's extent is in doubt, so it keeps its marks and is not swapped
                joined[-1] = replace(last, kind=None)
        joined.append(mark)
    return joined
