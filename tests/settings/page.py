"""The tables of docs/settings.md. `python -m tests.settings.page` rewrites them."""

import typing
from pathlib import Path

from placestream.settings.english import EnglishSettings
from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.kafka import KafkaSettings
from placestream.settings.language import LanguageSettings
from placestream.settings.load import is_secret
from placestream.settings.locate import LocateSettings
from placestream.settings.map import MapCommandSettings
from placestream.settings.posts import PostSettings
from placestream.settings.resolution import ResolutionSettings
from placestream.settings.worker import WorkerSettings

PAGE = Path(__file__).parents[2] / "docs" / "settings.md"
GEOPARSER = "`run`, `locate`, `evaluate`, `demo` and `Geoparser`"
# A setting is listed under the first group that has it.
SECTIONS = [
    ("Places", GEOPARSER, ResolutionSettings),
    ("Reading posts", GEOPARSER, PostSettings),
    ("Languages", GEOPARSER, LanguageSettings),
    ("Models", GEOPARSER, EnglishSettings),
    ("Tuning the models", GEOPARSER, GeoparserSettings),
    ("Kafka", "`run`, `replay` and `map`", KafkaSettings),
    ("The worker", "`run`; `lanes` is for `locate` too", WorkerSettings),
    ("Files", "`locate`", LocateSettings),
    ("The map", "`map` and `demo`", MapCommandSettings),
]


def row(name, field):
    default = str(field.default).lower() if isinstance(field.default, bool) else field.default
    default = "" if default in (None, "", ()) else f"`{default}`"
    effect = " ".join(field.description.split())
    if typing.get_origin(field.annotation) is typing.Literal:
        effect += " One of " + ", ".join(f"`{choice}`" for choice in typing.get_args(field.annotation)) + "."
    effect += " It has no flag." if is_secret(field) else ""
    return f"| `{name}` | {default} | " + effect.replace("|", r"\|") + " |\n"


def rendered():
    text, listed = PAGE.read_text(encoding="utf-8").partition("\n## ")[0], set()
    for title, commands, group in SECTIONS:
        text += f"\n## {title}\n\nFor {commands}.\n\n| Setting | Default | Effect |\n|---|---|---|\n"
        text += "".join(row(name, field) for name, field in group.model_fields.items() if name not in listed)
        listed.update(group.model_fields)
    return text


if __name__ == "__main__":
    PAGE.write_text(rendered(), encoding="utf-8")
