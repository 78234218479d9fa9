"""Where the networks run: int8 on onnxruntime, or the same weights on torch."""

import importlib.metadata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, Protocol

import onnxruntime
from numpy.typing import NDArray

from placestream.errors import PlacestreamError
from placestream.extras import has_torch, require_torch
from placestream.models import model_file

Device = Literal["cpu", "cuda"]

MODEL_FORMAT = 1  # of the networks' inputs and outputs; stored in each model file
_NVIDIA_DRIVER = (Path("/proc/driver/nvidia"), Path("/dev/nvidiactl"), Path("/dev/dxg"))


class Network(Protocol):
    tokens_a_batch: int
    most_padding: float  # the share by which a batch's longest item may outrun its shortest

    def __call__(self, *inputs: NDArray[Any]) -> Sequence[NDArray[Any]]: ...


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


def in_batches[Item, Result](
    items: Sequence[Item],
    lengths: Sequence[int],
    run: Callable[[list[Item]], Sequence[Result]],
    tokens_a_batch: int = 2048,
    most_padding: float = 0.25,
) -> list[Result]:
    """`run`'s result for each item, in order, from batches sorted by length. Out of memory halves a batch."""
    batches: list[list[int]] = []
    for i in sorted(range(len(items)), key=lengths.__getitem__):
        if (
            batches
            and lengths[i] <= lengths[batches[-1][0]] * (1 + most_padding)
            and lengths[i] * (len(batches[-1]) + 1) <= tokens_a_batch
        ):
            batches[-1].append(i)
        else:
            batches.append([i])
    results: dict[int, Result] = {}
    while batches:
        batch = batches.pop()
        try:
            results.update(zip(batch, run([items[i] for i in batch]), strict=True))
        except (MemoryError, RuntimeError) as error:
            # torch.OutOfMemoryError is a RuntimeError, and is told by its text so that torch need not be imported.
            if len(batch) == 1 or not (isinstance(error, MemoryError) or "out of memory" in str(error)):
                raise
            batches += [batch[: len(batch) // 2], batch[len(batch) // 2 :]]
    return [results[i] for i in range(len(items))]
