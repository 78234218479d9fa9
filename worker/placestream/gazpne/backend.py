"""Where the networks run: int8 on onnxruntime, or the same weights on torch."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Protocol

import onnxruntime
from numpy.typing import NDArray

from placestream.device import Device
from placestream.errors import PlacestreamError
from placestream.models import model_file

MODEL_FORMAT = 1  # of the networks' inputs and outputs; stored in each model file


class Network(Protocol):
    tokens_a_batch: int
    most_padding: float  # the share by which a batch's longest item may outrun its shortest

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]: ...


def open_network(name: str, own_models: Path | None, device: Device) -> Network:
    if device == "cuda":
        import torch

        from placestream.gazpne.torch_backend import TorchNetwork

        return TorchNetwork(model_file(f"{name}.npz", own_models), device, torch.float16)
    return OnnxNetwork(model_file(f"{name}.onnx", own_models))


def check_format(path: Path, found: object) -> None:
    if str(found) != str(MODEL_FORMAT):
        raise PlacestreamError(f"{path} has model format {found}, not {MODEL_FORMAT}: remake it with placestream train")


class OnnxNetwork:
    tokens_a_batch = 512  # keeps a batch's activations in the processor's cache
    most_padding = 0.0  # so that a post's result is the same to the last bit in any batch

    def __init__(self, path: Path) -> None:
        options = onnxruntime.SessionOptions()
        # More cores are put to use by more processes, which scales better and lets a process fork safely.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every shape of input
        options.enable_cpu_mem_arena = False  # it would hold megabytes, and is no faster
        try:
            self._session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no narrower base
            raise PlacestreamError(f"{path} is not a model that can be read: {error}") from None
        check_format(path, self._session.get_modelmeta().custom_metadata_map.get("format"))
        self._names = [given.name for given in self._session.get_inputs()]

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]:
        outputs: list[NDArray[Any]] = self._session.run(None, dict(zip(self._names, inputs, strict=True)))
        return outputs
