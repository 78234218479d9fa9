"""Asking a masked language model for the words that fit a gap."""

from collections.abc import Sequence
from typing import Any

import torch
from transformers import AutoModelForMaskedLM

from placestream.batching import in_batches
from placestream.device import Device
from placestream.gazpne.masked_lm.sentences import MaskedSentence
from placestream.gazpne.masked_lm.word_types import Alternative
from placestream.pretrained import cpu_precision, encodable, load_pretrained

_PIECES_A_SIDE = 60  # BERTweet reads 128 pieces at most
_SHORTEST_ALTERNATIVE = 4  # as in GazPNE2: shorter pieces are mostly function words and parts of words
_PIECES_A_BATCH = {"cpu": 1024, "cuda": 16_384}  # on the CPU, larger batches are no faster
_MOST_PADDING = {"cpu": 0.0, "cuda": 0.5}

_Encoded = tuple[list[int], int]  # the pieces' ids, and where the mask is among them


class MaskFiller:
    def __init__(self, name: str, flag: str, device: Device, alternatives: int) -> None:
        precision = torch.float16 if device == "cuda" else cpu_precision()
        self.tokeniser, self.model = load_pretrained(AutoModelForMaskedLM, name, flag, precision, device)
        self._device, self._alternatives = device, alternatives
        self._words = vocabulary_words(self.tokeniser)
        usable = [i for i, word in enumerate(self._words) if word.isalpha() and len(word) >= _SHORTEST_ALTERNATIVE]
        self._usable = torch.tensor(usable, device=device)

    def fill(self, sentences: Sequence[MaskedSentence]) -> list[list[Alternative]]:
        """The likeliest words for each mask, best first."""
        if not sentences:
            return []
        encoded = self.encode(sentences)
        lengths = [len(ids) for ids, _ in encoded]
        return in_batches(encoded, lengths, self._run, _PIECES_A_BATCH[self._device], _MOST_PADDING[self._device])

    def encode(self, sentences: Sequence[MaskedSentence]) -> list[_Encoded]:
        """The two sides are cut into pieces apart, so a post that itself says "<mask>" cannot move the mask."""
        befores, afters = (
            self.tokeniser([encodable(part) for part in side], add_special_tokens=False)["input_ids"]
            for side in zip(*sentences, strict=True)
        )
        return [self._frame(before, after) for before, after in zip(befores, afters, strict=True)]

    def _frame(self, before: list[int], after: list[int]) -> _Encoded:
        opening = [self.tokeniser.cls_token_id, *before[-_PIECES_A_SIDE:]]
        closing = [*after[:_PIECES_A_SIDE], self.tokeniser.sep_token_id]
        return [*opening, self.tokeniser.mask_token_id, *closing], len(opening)

    @torch.inference_mode()
    def _run(self, batch: list[_Encoded]) -> list[list[Alternative]]:
        width, padding = max(len(ids) for ids, _ in batch), self.tokeniser.pad_token_id
        pieces = torch.tensor([ids + [padding] * (width - len(ids)) for ids, _ in batch], device=self._device)
        real = torch.tensor([[i < len(ids) for i in range(width)] for ids, _ in batch], device=self._device)
        masks = [mask for _, mask in batch]

        def keep_masks(_module: Any, _inputs: Any, output: Any) -> None:
            output.last_hidden_state = output.last_hidden_state[range(len(batch)), masks].unsqueeze(1)

        # The head costs up to half as much as all the layers together, and only the mask's answer is wanted.
        with self.model.base_model.register_forward_hook(keep_masks):
            return self.best_words(self.model(input_ids=pieces, attention_mask=real.long()).logits[:, 0])

    def best_words(self, logits: torch.Tensor) -> list[list[Alternative]]:
        scores, best = logits[:, self._usable].float().softmax(dim=1).topk(min(self._alternatives, len(self._usable)))
        # GazPNE2's second softmax. It evens the scores out, so that one sure guess does not outvote all the others.
        scores = scores.softmax(dim=1)
        return [
            [Alternative(self._words[i], score) for i, score in zip(ids, row, strict=True)]
            for ids, row in zip(self._usable[best].tolist(), scores.tolist(), strict=True)
        ]


def vocabulary_words(tokeniser: Any) -> list[str]:
    """Each piece as text. Where the tokeniser marks a part of a word ("##ing", "flo@@"), the mark stays."""
    pieces = tokeniser.convert_ids_to_tokens(list(range(tokeniser.vocab_size)))
    return [tokeniser.convert_tokens_to_string([piece]).strip() for piece in pieces]
