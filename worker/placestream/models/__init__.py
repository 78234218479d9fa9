"""The shipped weights. README.md beside this file is their model card."""

from pathlib import Path

SHIPPED = Path(__file__).parent


def model_file(name: str, own_models: Path | None) -> Path:
    """The user's own model file of that name where their folder has one, or else the shipped one."""
    if own_models is not None and (own_models / name).exists():
        return own_models / name
    return SHIPPED / name
