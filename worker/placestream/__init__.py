"""Finds the places that posts name and puts them on the map."""

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from placestream.geoparser import Geoparser

__all__ = ["Geoparser"]

# onnxruntime reports usage to its makers unless this is set before it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> Any:
    # Imported on first use, so that commands which need no model start without loading one's libraries.
    if name == "Geoparser":
        from placestream.geoparser import Geoparser

        return Geoparser
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
