"""More Spanish training posts: templates filled in, names swapped, case and accents changed."""

import random
import re
import unicodedata
from dataclasses import replace
from pathlib import Path

from placestream.places import Kind
from placestream.text.word_lists import read_list, read_sections
from placestream.training.crf.spanish_names import SpanishNames
from placestream.training.english.examples import Example, Mark

_WORDS = Path(__file__).with_name("words")
_TEMPLATE_FILES = ("emergencies", "streets", "no_places", "catalan_galician")
_CHOICE = re.compile(r"\[([^\[\]]*)\]")
_SLOT = re.compile(r"\{(~?)(\w+)(\+?)\}")
_PLACE_SLOTS = {
    Kind.OTHER: "city village town iberian_town state county country region district water land ocean catalan_feature",
    Kind.STREET: "street grid road bridge bare_street compass_street block_number catalan_street galician_street",
    Kind.BUILDING: "building catalan_building",
}
_SLOT_KINDS = {slot: kind for kind, slots in _PLACE_SLOTS.items() for slot in slots.split()}
_OPENINGS = ("", "", "", "", "RT @usuario: ", "@usuario ", "#{plain_tag} ", "⚠️ ")
_ENDINGS = ("", "", "", ".", ".", " https://t.co/a", " #{plain_tag}", " @usuario", "...")
_TOPONYM_SLOTS = ("town",) * 8 + ("state", "state", "country", "country", "district", "village")
_SHORT_FORMS = {"San": ["Sn"], "Santa": ["Sta", "Sta."], "Puerto": ["Pto", "Pto."], "Ciudad": ["Cd", "Cd."]}
_SHORT_FORM_CHANCE = 0.25
_TYPO_CHANCE, _SLIP_CHANCE = 0.04, 0.25  # of a town's name, and of one other word in a post
_LONG_WORD = re.compile(r"(?<= )[a-záéíóúñ]{6,}\b")


class Inventor:
    def __init__(self, names: SpanishNames, rng: random.Random) -> None:
        self._names, self._rng = names, rng
        self._fillers = read_sections(_WORDS / "names.txt")
        self._templates = [line for name in _TEMPLATE_FILES for line in read_list(_WORDS / f"{name}.txt")]

    def from_template(self) -> Example:
        rng = self._rng
        body = ". ".join(rng.choices(self._templates, k=rng.choice((1, 1, 1, 2))))
        return self._expand(rng.choice(_OPENINGS) + body + rng.choice(_ENDINGS))

    def _expand(self, template: str) -> Example:
        chosen = 1
        while chosen:  # innermost choices first
            template, chosen = _CHOICE.subn(lambda choice: self._rng.choice(choice[1].split("|")), template)
        text, marks, done = "", [], 0
        for slot in _SLOT.finditer(template):
            text += template[done : slot.start()]
            filled = self._fill(slot[2], joined=bool(slot[3]))
            if not slot[1]:
                marks += [
                    replace(mark, start=mark.start + len(text), end=mark.end + len(text)) for mark in filled.marks
                ]
            text, done = text + filled.text, slot.end()
        return Example(text + template[done:], tuple(marks))

    def _fill(self, slot: str, joined: bool = False) -> Example:
        """A place's slot is one mark, whatever it is made of. Any other keeps the marks of its parts."""
        rng, name = self._rng, slot.lower()
        if name in self._fillers:
            filled = self._expand(rng.choice(self._fillers[name]))
        else:
            filled = Example(self._names.draw(name, rng))
        text = filled.text[0].upper() + filled.text[1:] if slot[0].isupper() else filled.text
        kind = Kind.OTHER if joined else _SLOT_KINDS.get(name)
        if joined:
            text = re.sub(r"\W", "", text[0] + text.title()[1:])
        elif name == "city" and rng.random() < _TYPO_CHANCE:
            text = _mistyped(text, rng)
        elif name == "city" and (first := text.split()[0]) in _SHORT_FORMS and rng.random() < _SHORT_FORM_CHANCE:
            text = rng.choice(_SHORT_FORMS[first]) + text.removeprefix(first)
        return Example(text, (Mark(0, len(text), kind),) if kind else filled.marks)

    def with_other_names(self, example: Example) -> Example:
        """The post with its places replaced by others written the same way, so that context must tell them."""
        edits = []
        for mark in example.marks:
            old = example.text[mark.start : mark.end]
            if mark.place is None or old[0].isdigit():
                continue
            in_hashtag = re.search(r"#\w*$", example.text[: mark.start]) is not None
            if mark.kind is Kind.OTHER:
                slot = self._rng.choice(("city", "state", "country") if in_hashtag else _TOPONYM_SLOTS)
            else:
                slot = "building" if mark.kind is Kind.BUILDING else "street" if " " in old else "bare_street"
            new = self._fill(slot, joined=in_hashtag).text
            shouted = old.isupper() and len(old) > len("CDMX")
            edits.append((mark.start, mark.end, new.upper() if shouted else new.lower() if _careless(old) else new))
        return example.edited(edits)

    def with_slips(self, example: Example) -> Example:
        """Now and then with an ordinary word mistyped, as not every unknown word is a village."""
        words = [
            found
            for found in _LONG_WORD.finditer(example.text)
            if not any(mark.overlaps(*found.span()) for mark in example.marks)
        ]
        if not words or self._rng.random() >= _SLIP_CHANCE:
            return example
        found = self._rng.choice(words)
        return example.edited([(*found.span(), _mistyped(found[0], self._rng))])

    def carelessly_typed(self, example: Example) -> Example:
        """Most posts unchanged; the others without accents, without capitals, in capitals or in title case."""
        change = self._rng.choice([None] * 10 + [plain] * 4 + [_unaccented] * 2 + [str.upper, _title, "names", "names"])
        if change == "names":
            return example.edited((m.start, m.end, plain(example.text[m.start : m.end])) for m in example.marks)
        text = change(example.text) if callable(change) else example.text
        return replace(example, text=text) if len(text) == len(example.text) else example


def _careless(name: str) -> bool:
    return name.islower() and not name[-1].isdigit()


def _unaccented(text: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in text)


def plain(text: str) -> str:
    """The text without capitals or accents, and of the same length."""
    return _unaccented(text).lower()


def _title(text: str) -> str:
    return re.sub(r"(?<!\S)(?!http)\w", lambda letter: letter[0].upper(), text)


def _mistyped(name: str, rng: random.Random) -> str:
    if len(name) < len("Osorno"):
        return name + name[-1] * rng.randint(2, 5)
    at = rng.randrange(1, len(name) - 1)
    head, tail = name[:at], name[at:]
    return rng.choice(
        [head + tail[1:], head + tail[1] + tail[0] + tail[2:], head + tail[0] + tail, name + name[-1] * 3]
    )
