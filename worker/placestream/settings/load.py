"""Reading settings from flags, the environment and a TOML file, in that order of precedence."""

import difflib
import importlib
import os
import pkgutil
import tomllib
import typing
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import SecretStr, ValidationError
from pydantic.fields import FieldInfo
from pydantic_settings import EnvSettingsSource

import placestream.settings
from placestream.errors import PlacestreamError
from placestream.settings.base import ENV_PREFIX, Settings
from placestream.user_files import read_user_file
from placestream.validation import problems

_NEAR_MISS = 0.88


def flag_name(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def is_secret(field: FieldInfo) -> bool:
    """A secret has no flag, since other users of a machine can read a command line."""
    return SecretStr in (field.annotation, *typing.get_args(field.annotation))


def every_setting() -> dict[str, FieldInfo]:
    """The fields of all groups, whichever command takes them."""
    fields: dict[str, FieldInfo] = {}
    for module in pkgutil.iter_modules(placestream.settings.__path__):
        for value in vars(importlib.import_module(f"placestream.settings.{module.name}")).values():
            if isinstance(value, type) and issubclass(value, Settings):
                fields |= value.model_fields
    return fields


def load_settings[Group: Settings](group: type[Group], flags: Mapping[str, Any], config: Path | None = None) -> Group:
    """One file serves every command: keys that belong to another are passed over, unknown ones refused."""
    _refuse_misspelt_variables()
    from_file = {name: value for name, value in _read_file(config).items() if name in group.model_fields}
    try:
        return group(**(from_file | EnvSettingsSource(group)() | dict(flags)))
    except ValidationError as error:
        raise PlacestreamError("; ".join(problems(error, flag_name))) from None


def _refuse_misspelt_variables() -> None:
    """Only near misses, since Kubernetes makes variables of this prefix for a service called placestream."""
    given = {name.removeprefix(ENV_PREFIX).lower(): name for name in os.environ if name.startswith(ENV_PREFIX)}
    known = every_setting() if given else {}
    for key in given.keys() - known.keys():
        for close in difflib.get_close_matches(key, known, n=1, cutoff=_NEAR_MISS):
            raise PlacestreamError(f"{given[key]} is no setting. Did you mean {ENV_PREFIX}{close.upper()}?")


def _read_file(config: Path | None) -> dict[str, Any]:
    if config is None:
        return {}
    try:
        table = tomllib.loads(read_user_file(config))
    except tomllib.TOMLDecodeError as error:
        raise PlacestreamError(f"{config} is not a TOML file: {error}") from None
    values = {key.lower().replace("-", "_"): value for key, value in table.items()}
    known = every_setting()
    for key in values.keys() - known.keys():
        hint = "".join(f" Did you mean {close}?" for close in difflib.get_close_matches(key, known, n=1))
        raise PlacestreamError(f"{config}: there is no setting called {key}.{hint}")
    return values
