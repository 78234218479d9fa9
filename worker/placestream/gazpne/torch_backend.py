"""The networks on torch: which is how they run on CUDA."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from placestream.gazpne.backend import MODEL_FORMAT, check_format
from placestream.gazpne.networks import NETWORKS, CLstm, Encoder
from placestream.lanes.calls import InParent


def save_weights(network: CLstm | Encoder, path: Path) -> None:
    weights: dict[str, Any] = {
        name: (value.half() if value.is_floating_point() else value).numpy()
        for name, value in network.state_dict().items()
    }
    about = {"format": MODEL_FORMAT, "network": type(network).__name__, "sizes": network.sizes}
    np.savez_compressed(path, about=json.dumps(about), **weights)


def load_weights(path: Path) -> torch.nn.Module:
    with np.load(path) as saved:
        about = json.loads(saved["about"].item())
        check_format(path, about["format"])
        network: torch.nn.Module = NETWORKS[about["network"]](**about["sizes"])
        network.load_state_dict({name: torch.from_numpy(saved[name]) for name in network.state_dict()})
    return network.eval()


class TorchNetwork:
    # A GPU's time goes on launching kernels, not on arithmetic, so few large batches are best, padded or not.
    tokens_a_batch = 65_536
    most_padding = 8.0

    def __init__(self, path: Path, device: str, precision: torch.dtype) -> None:
        self._device, self._precision = device, precision
        self._network = load_weights(path).to(device, self._precision)
        self._in_parent = InParent(self._run)

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        return self._in_parent(*inputs)

    @torch.inference_mode()
    def _run(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        tensors = [torch.tensor(array, device=self._device) for array in inputs]
        outputs = self._network(*(t.to(self._precision) if t.is_floating_point() else t for t in tensors))
        return [output.float().cpu().numpy() for output in (outputs if isinstance(outputs, tuple) else [outputs])]
