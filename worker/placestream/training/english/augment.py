"""More training posts: templates filled in, names swapped, letter case changed."""

import itertools
import random
import re
from dataclasses import replace

from placestream.gazpne.usage import Usage, usages
from placestream.places import Kind
from placestream.text.tokens import tokenise
from placestream.training.english.examples import Example, Mark
from placestream.training.english.name_pool import OTHER_SLOTS, SLOT_KINDS, NamePool, run_together
from placestream.training.english.templates import filled_in, read_templates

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
# Shares of the varied posts: with other places, with other people and bodies, in another letter case.
_SWAPPED, _PEOPLE_SWAPPED, _RECASED = 0.35, 0.3, 0.15
_SURE = 0.9  # a soft label from which a name counts as known, and may be swapped


class Augmenter:
    def __init__(self, names: NamePool, rng: random.Random) -> None:
        self._names, self._rng, self._templates = names, rng, read_templates()

    def from_template(self) -> Example:
        return filled_in(self._rng.choice(self._templates), self._names, self._rng)

    def varied_template(self) -> Example:
        return self.recased(self.from_template(), 2 * _RECASED)

    def varied(self, example: Example) -> Example:
        if any(mark.kind for mark in example.marks) and self._rng.random() < _SWAPPED:
            example = self.with_other_names(example)
        if self._rng.random() < _PEOPLE_SWAPPED:
            example = self.with_other_people(example)
        return self.recased(example, _RECASED)

    def with_other_names(self, example: Example) -> Example:
        """The post with its sure places replaced, so that they must be told from their context."""
        marks, edits = _whole_names(example.marks), []
        for i, mark in enumerate(marks):
            if mark.kind in _SWAPS and (mark.place or 0) >= _SURE and mark.begins >= _SURE:
                old = example.text[mark.start : mark.end]
                in_hashtag = re.search(r"#\w*$", example.text[: mark.start])
                slot = self._rng.choice(_SWAPS[mark.kind][: 4 if in_hashtag else None])
                new = self._names.draw("code" if mark.kind is Kind.STATE and len(old) == 2 else slot)
                new = run_together(new) if in_hashtag else new
                edits.append((mark.start, mark.end, _cased_like(old, new)))
                marks[i] = Mark(mark.start, mark.end, mark.kind if len(old) == 2 else SLOT_KINDS[slot])
        return Example(example.text, tuple(marks)).edited(edits)

    def with_other_people(self, example: Example) -> Example:
        """The post with the people, teams, bodies and works that it names replaced by others of their sort."""
        tokens, edits = tokenise(example.text, "en"), []
        doubted = [mark for mark in example.marks if mark.place is None or mark.place > 1 - _SURE]
        for usage, run in itertools.groupby(enumerate(usages(tokens.keys)), key=lambda pair: pair[1]):
            at = [i for i, _ in run]
            start, end = tokens.starts[at[0]], tokens.ends[at[-1]]
            if usage in OTHER_SLOTS.values() and not any(mark.overlaps(start, end) for mark in doubted):
                new = self._names.other(Usage(usage))
                new = run_together(new) if tokens.in_hashtag[at[0]] else new
                edits.append((start, end, _cased_like(example.text[start:end], new)))
        if not edits:
            return example
        kept = (mark for mark in example.marks if not any(mark.overlaps(a, b) for a, b, _ in edits))
        return Example(example.text, tuple(kept)).edited(edits)

    def recased(self, example: Example, chance: float) -> Example:
        """With that chance, the post in lower case, or less often in upper or title case."""
        if self._rng.random() >= chance:
            return example
        text = self._rng.choice([str.lower] * 5 + [str.upper, _headline])(example.text)
        return replace(example, text=text) if len(text) == len(example.text) else example


def _headline(text: str) -> str:
    return re.sub(r"(?<!\S)[a-z](?!ttp)", lambda letter: letter[0].upper(), text)


def _cased_like(old: str, new: str) -> str:
    return new.lower() if old.islower() else new.upper() if old.isupper() and len(old) > 4 else new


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
