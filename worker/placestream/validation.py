"""Wording what pydantic refuses."""

from collections.abc import Callable

from pydantic import ValidationError


def problems(error: ValidationError, name_of: Callable[[str], str] = str) -> list[str]:
    """Each as "field: cause", without the value given, which may be a secret."""
    lines = []
    for problem in error.errors(include_input=False):
        cause = problem["msg"].removeprefix("Value error, ")
        lines.append(f"{name_of('.'.join(map(str, problem['loc'])))}: {cause}" if problem["loc"] else cause)
    return lines
