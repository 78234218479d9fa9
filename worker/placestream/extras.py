"""The check that features of the `torch` extra make before importing it."""

from importlib.util import find_spec

from placestream.errors import PlacestreamError


def has_torch() -> bool:
    return find_spec("torch") is not None and find_spec("transformers") is not None


def require_torch(feature: str) -> None:
    if not has_torch():
        raise PlacestreamError(f"{feature} needs the torch extra: in a clone of placestream, pip install '.[torch]'")
