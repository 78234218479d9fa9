"""Writing a trained network as the two files that run it: .onnx in int8, and .npz for torch."""

import logging
import re
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from numpy.typing import NDArray
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static
from onnxruntime.quantization.shape_inference import quant_pre_process

from placestream.gazpne.backend import MODEL_FORMAT
from placestream.gazpne.networks import CLstm, Encoder
from placestream.gazpne.torch_backend import save_weights
from placestream.training.english.piece_vectors import PieceVectors
from placestream.training.english.shortcuts import ShortcutEncoder

Inputs = dict[str, NDArray[Any]]

# Weights take seven bits: with eight, sums overflow on processors that have AVX2 but not VNNI.
_WEIGHT_LEVELS = 64


class _Samples(CalibrationDataReader):
    def __init__(self, samples: Sequence[Inputs]) -> None:
        self._samples = iter(samples)

    def get_next(self) -> Inputs | None:
        return next(self._samples, None)


def export(network: CLstm | Encoder, samples: Sequence[Inputs], stem: Path) -> None:
    """`samples` are typical batches. They fix the activations' scales, so that no result depends on its batch."""
    if isinstance(network.pieces, PieceVectors):
        network.pieces = network.pieces.table()
    network.cpu().eval()
    _round_weights(network)
    save_weights(network, stem.with_suffix(".npz"))
    with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="ignore"):
        plain, prepared = Path(scratch, "plain.onnx"), Path(scratch, "prepared.onnx")
        _trace(_for_the_cpu(network, samples), samples, plain)
        quant_pre_process(plain, prepared, skip_symbolic_shape=True)
        quantize_static(
            prepared,
            stem.with_suffix(".onnx"),
            _Samples(samples),
            quant_format=QuantFormat.QDQ,
            op_types_to_quantize=["Gemm"],
            nodes_to_quantize=_weight_products(prepared),
            per_channel=True,
            reduce_range=True,
            activation_type=QuantType.QUInt8,
            extra_options={"OpTypesToExcludeOutputQuantization": ["Gemm"]},
        )
    model = onnx.load(stem.with_suffix(".onnx"))
    for node in model.graph.node:
        del node.metadata_props[:]  # stack traces, with the paths of the machine that trained it
    onnx.helper.set_model_props(model, {"format": str(MODEL_FORMAT)})
    onnx.save(model, stem.with_suffix(".onnx"))


def _for_the_cpu(network: CLstm | Encoder, samples: Sequence[Inputs]) -> torch.nn.Module:
    if isinstance(network, CLstm):
        return network
    return ShortcutEncoder(network, [torch.tensor(inputs["rows"]) for inputs in samples]).eval()


def _trace(network: torch.nn.Module, samples: Sequence[Inputs], path: Path) -> None:
    # The exporter would take an axis of length 1 for a constant.
    sample = max(samples, key=lambda inputs: min(min(array.shape) for array in inputs.values()))
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)  # it lists the torchvision operators that it lacks
    torch.onnx.export(
        network,
        tuple(map(torch.tensor, sample.values())),
        path,
        input_names=list(sample),
        dynamic_shapes=[dict(enumerate(["batch", "tokens"][: array.ndim - 1])) for array in sample.values()],
        opset_version=23,
        external_data=False,
        verbose=False,
    )


@torch.no_grad()
def _round_weights(network: torch.nn.Module) -> None:
    """Rounds as the quantiser will, so that both files hold the same network."""
    for name, layer in network.named_modules():
        if isinstance(layer, torch.nn.Linear) and name != "head":
            step = layer.weight.abs().amax(1, keepdim=True) / _WEIGHT_LEVELS
            layer.weight.copy_((layer.weight / step).round() * step)


def _weight_products(path: Path) -> list[str]:
    """The products with a weight matrix, less the small ones that give the result or probe for it."""
    nodes = onnx.load(path).graph.node
    return [
        node.name for node in nodes if node.op_type == "Gemm" and not re.search(r"\b(head|probes)\.", node.input[1])
    ]
