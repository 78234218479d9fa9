"""Training posts made by filling in the templates of words/templates."""

import random
import re
from pathlib import Path

from placestream.places import Kind
from placestream.text.word_lists import read_list
from placestream.training.english.examples import Example, Mark
from placestream.training.english.name_pool import OTHER_SLOTS, SLOT_KINDS, NamePool, run_together
from placestream.training.english.words import WORDS

_CHOICE = re.compile(r"\[([^\[\]]*)\]")
# {town} takes any town's name, {town+} runs its words together for a hashtag, and {town:Paris} is that very name.
_SLOT = re.compile(r"\{(\w+)(\+?)(?::([^{}]+))?\}")
_KINDS = SLOT_KINDS | {"continent": Kind.CONTINENT}


def read_templates() -> list[str]:
    return [
        line for path in sorted(Path(__file__).with_name("words").glob("templates/*.txt")) for line in read_list(path)
    ]


def filled_in(template: str, names: NamePool, rng: random.Random) -> Example:
    template = _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), template)
    text, marks, done = rng.choice(["", "", "", "RT @user: ", "@user "]), [], 0
    for slot in _SLOT.finditer(template):
        text += template[done : slot.start()]
        filler = slot[3] or _filler(slot[1], names, rng)
        filler = run_together(filler) if slot[2] else filler
        if slot[3] or slot[1] in _KINDS:
            marks.append(Mark(len(text), len(text) + len(filler), _KINDS[slot[1]]))
        text, done = text + filler, slot.end()
    ending = rng.choice(["", "", "", ".", " https://t.co/a", f" #{rng.choice(WORDS['storm'] + WORDS['hazard'])}"])
    return Example(text + template[done:] + ending, tuple(marks))


def _filler(slot: str, names: NamePool, rng: random.Random) -> str:
    if slot in SLOT_KINDS:
        return names.draw(slot)
    if slot in OTHER_SLOTS:
        return names.other(OTHER_SLOTS[slot])
    if slot.lower() in WORDS:
        word = rng.choice(WORDS[slot.lower()])
        return word.title() if slot.istitle() else word
    if slot == "last":
        return names.surname()
    return {
        "n": f"{rng.randint(2, 60)}",
        "digit": f"{rng.randint(1, 5)}",
        "zip": f"{rng.randint(10000, 99999)}",
        "phone": rng.choice(["-", "-", " ", ".", ""]).join(f"{rng.randrange(10**n):0{n}}" for n in (3, 3, 4)),
        "year": f"{rng.randint(2010, 2030)}",
        "magnitude": f"{rng.uniform(1, 8):.1f}",
        "time": f"{rng.randint(1, 12)}{rng.choice(['', ':30', ':15'])}{rng.choice(['pm', ' PM', 'am', ' AM CDT'])}",
    }[slot]
