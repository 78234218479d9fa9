"""Flags made from a group of settings."""

import functools
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

import click
from pydantic.fields import FieldInfo

from placestream.settings.base import Settings
from placestream.settings.load import flag_name, is_secret, load_settings

Command = Callable[..., Any]


def with_settings(group: type[Settings]) -> Callable[[Command], Command]:
    """Gives a command `--config` and a flag per field, and calls it with the validated group as `settings`."""
    fields = {name: field for name, field in group.model_fields.items() if not is_secret(field)}

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(config: Path | None, **arguments: Any) -> Any:
            flags = {name: arguments.pop(name) for name in fields}
            given = {name: value for name, value in flags.items() if value is not None}
            return command(settings=load_settings(group, given, config), **arguments)

        decorated: Command = call
        for name, field in reversed(fields.items()):
            decorated = _option(name, field)(decorated)
        return click.option(
            "--config",
            type=click.Path(exists=True, dir_okay=False, path_type=Path),
            envvar="PLACESTREAM_CONFIG",
            help="A TOML file of settings. Flags, then PLACESTREAM_* variables, override it.",
        )(decorated)

    return decorate


def _option(name: str, field: FieldInfo) -> Callable[[Command], Command]:
    flag, annotation = flag_name(name), field.annotation
    shown = "" if field.default in (None, False, "", ()) else f"  [default: {field.default}]"
    common: dict[str, Any] = {"default": None, "help": f"{field.description}{shown}"}
    if annotation is bool:
        return click.option(f"{flag}/--no-{flag[2:]}", name, **common)
    if typing.get_origin(annotation) is Literal:
        metavar = "|".join(map(str, typing.get_args(annotation)))
    else:
        metavar = "N" if annotation in (int, float) else "PATH" if "Path" in str(annotation) else "VALUE"
    return click.option(flag, name, metavar=metavar, **common)
