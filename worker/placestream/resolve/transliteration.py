"""The other ways in which a name from another script is put into Latin letters."""

import re

# Each is tried at one place in the name at a time: "Pallippad" and "Pallipad", "Thoothoor" and "Thoothur".
_CHANGES = [
    (re.compile(pattern), other)
    for pattern, other in [
        (r"([a-z])\1", r"\1"),
        (r"(?<=[aeiou])([klmnprt])(?=[aeiouyh])", r"\1\1"),
        (r"(?<=[bdgkt])h", ""),
        (r"([dt])(?=[aeiou])", r"\1h"),
        (r"oo|ou", "u"),
        (r"(?<=[^aeiou])u(?=[^aeiou])", "oo"),
        (r"ee|y$", "i"),
        (r"(?<=[^aeiou])i(?=[^aeiou])", "ee"),
        (r"i$", "y"),
        (r"(?<=d)[ue]$|(?<=[aeiou])h$", ""),
        (r"(?<=d)$", "u"),
        (r"(?<=d)u$", "e"),
        (r"v", "w"),
        (r"w", "v"),
        (r"q", "k"),
    ]
]
_LONGEST_NAME = 24


def transliterations(key: str) -> list[str]:
    if len(key) > _LONGEST_NAME:
        return []
    changed = (
        key[: found.start()] + found.expand(other) + key[found.end() :]
        for pattern, other in _CHANGES
        for found in pattern.finditer(key)
    )
    return list(dict.fromkeys(changed))
