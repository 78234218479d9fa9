"""Loading a transformers model that a setting names. Importing this needs the torch extra."""

from typing import Any

import torch
import transformers

from placestream.cores import usable_cores
from placestream.device import Device
from placestream.errors import PlacestreamError


def load_pretrained(kind: Any, name: str, flag: str, dtype: torch.dtype, device: Device) -> tuple[Any, Any]:
    """The tokeniser and the model. `kind` is one of the `AutoModelFor...` classes and `flag` the setting's."""
    transformers.logging.set_verbosity_error()  # unused pooler weights and the like are no news to the user
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(min(torch.get_num_threads(), usable_cores()))
    try:
        # `normalization` turns on BERTweet's splitting of tweets into words; other tokenisers pass over it.
        tokeniser = transformers.AutoTokenizer.from_pretrained(name, normalization=True)
        model = kind.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise PlacestreamError(f"{flag}: {name} cannot be loaded, from a folder or the model hub: {cause}") from None
    return tokeniser, model.to(device, dtype).eval()


def cpu_precision() -> torch.dtype:
    """bfloat16 where the processor has instructions for it, which makes these models several times faster."""
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)
    return torch.bfloat16 if native() else torch.float32


def encodable(text: str) -> str:
    """The text with "?" for each half of a surrogate pair, which a cut post may hold and tokenisers refuse."""
    return text.encode(errors="replace").decode()
