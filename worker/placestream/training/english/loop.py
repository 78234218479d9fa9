"""The optimisation loop that the English networks share."""

import gc
import logging
import random
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from placestream.gazpne.labels import TAGS
from placestream.pretrained import cpu_precision
from placestream.training.english.examples import NO_KIND

log = logging.getLogger(__name__)

_WARM_UP_SHARE = 0.06
_CHECKPOINT_EVERY_S = 120
_KIND_LOSS_WEIGHT = 0.1  # kinds are a by-product; spans come first


def training_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it. Emulated, it is slower than float32."""
    native = torch.cuda.is_bf16_supported() if device.type == "cuda" else cpu_precision() == torch.bfloat16
    return torch.autocast(device.type, torch.bfloat16, enabled=native)


def like_lengths[Item](
    items: Sequence[Item], length: Callable[[Item], int], size: int, rng: random.Random
) -> list[list[Item]]:
    """Batches of items of about the same length, in random order."""
    ordered = sorted(items, key=lambda item: length(item) + 2 * rng.random())
    batches = [ordered[i : i + size] for i in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def padded(rows: Sequence[NDArray[np.generic]], fill: int = 0) -> Tensor:
    return nn.utils.rnn.pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=fill)


def tagging_loss(logits: Tensor, tags: Tensor, kinds: Tensor) -> Tensor:
    """Cross-entropy of tags and kinds, a post. A token whose tag probabilities are all zero adds nothing."""
    logits, tags, kinds = logits.float(), tags.to(logits.device), kinds.to(logits.device)
    tag_loss = -(tags * logits[..., : len(TAGS)].log_softmax(-1)).sum()
    kind_loss = nn.functional.cross_entropy(
        logits[..., len(TAGS) :].flatten(0, 1), kinds.flatten(), ignore_index=NO_KIND, reduction="sum"
    )
    return (tag_loss + _KIND_LOSS_WEIGHT * kind_loss) / len(logits)


def optimise[Item](
    model: nn.Module,
    optimiser: torch.optim.Optimizer,
    batches: Iterable[Item],
    steps: int,
    loss_of: Callable[[Item], Tensor],
    checkpoint: Path,
) -> None:
    """Takes `steps` steps, warming up and then decaying to zero. An interrupted run goes on from its checkpoint."""
    device = next(model.parameters()).device
    warm_up = max(1, steps * _WARM_UP_SHARE)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda n: min((n + 1) / warm_up, 1 - n / steps))
    parts = {"model": model, "optimiser": optimiser, "schedule": schedule}
    if checkpoint.exists():
        for name, state in torch.load(checkpoint, map_location=device).items():
            parts[name].load_state_dict(state)  # type: ignore[attr-defined]
    model.train()
    gc.freeze()  # or the collector walks the whole training set time and again
    saved_at, losses = time.monotonic(), []
    for step, batch in zip(range(steps), batches, strict=False):
        if step < schedule.last_epoch:
            continue
        with mixed_precision(device):
            loss = loss_of(batch)
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if time.monotonic() - saved_at > _CHECKPOINT_EVERY_S:
            log.info("step %d of %d, loss %.3f", step + 1, steps, np.mean(losses))
            partial = checkpoint.with_suffix(".partial")
            torch.save({name: part.state_dict() for name, part in parts.items()}, partial)  # type: ignore[attr-defined]
            partial.replace(checkpoint)
            saved_at, losses = time.monotonic(), []
    checkpoint.unlink(missing_ok=True)
    model.eval()
    gc.unfreeze()
