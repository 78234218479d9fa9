"""Choosing between the CPU and a GPU."""

import importlib.metadata
from pathlib import Path
from typing import Literal

from placestream.errors import PlacestreamError
from placestream.extras import has_torch, require_torch

Device = Literal["cpu", "cuda"]

_NVIDIA_DRIVER = (Path("/proc/driver/nvidia"), Path("/dev/nvidiactl"), Path("/dev/dxg"))


def resolve_device(setting: str) -> Device:
    if setting == "cpu" or (setting == "auto" and not _may_have_cuda()):
        return "cpu"
    require_torch("--device cuda")
    import torch

    if torch.cuda.is_available():
        return "cuda"
    if setting == "cuda":
        cause = "finds no GPU" if torch.version.cuda else "is a build without CUDA"
        raise PlacestreamError(f"--device cuda: torch {torch.__version__} {cause}. Use --device auto or cpu")
    return "cpu"


def _may_have_cuda() -> bool:
    """Importing torch takes seconds, so `auto` first looks for cheap signs that it would be in vain."""
    no_driver = Path("/proc").exists() and not any(path.exists() for path in _NVIDIA_DRIVER)
    return not no_driver and has_torch() and "+cpu" not in importlib.metadata.version("torch")
