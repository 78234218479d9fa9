"""Translation into English with a transformers model. Importing this needs the torch extra."""

from collections.abc import Sequence
from functools import lru_cache

import torch
from babel import Locale
from transformers import AutoModelForSeq2SeqLM

from placestream.batching import in_batches
from placestream.device import resolve_device
from placestream.pretrained import cpu_precision, encodable, load_pretrained
from placestream.settings.geoparser import GeoparserSettings
from placestream.text.fold import fold

_MOST_PIECES = 256
_PIECES_A_BATCH = 2048
_MOST_PADDING = {"cpu": 0.0, "cuda": 0.5}  # padding changes the rounding, and so now and then a word
_ROOM_TO_GROW = 1.2  # English is seldom longer than its prompt, and a model that repeats itself must be stopped
_CACHED_CHARACTERS = 4096


class Translator:
    def __init__(self, settings: GeoparserSettings) -> None:
        self._device = resolve_device(settings.device)
        if self._device == "cuda":  # T5 overflows in float16
            precision = torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float32
        else:
            precision = cpu_precision()
        self._tokeniser, self._model = load_pretrained(
            AutoModelForSeq2SeqLM, settings.translation_model, "--translation-model", precision, self._device
        )
        self._prompt = settings.translation_prompt
        self._language_names = Locale("en").languages
        self._readable = lru_cache(maxsize=_CACHED_CHARACTERS)(self._nearest_readable)

    def translate(self, texts: Sequence[str], langs: Sequence[str | None]) -> list[str]:
        """Greedy, so that a text always gives the same translation."""
        prompts = [self.prompt_for(text, lang) for text, lang in zip(texts, langs, strict=True)]
        if not prompts:
            return []
        distinct = list(dict.fromkeys(prompts))
        encoded = self._tokeniser(distinct, truncation=True, max_length=_MOST_PIECES)["input_ids"]
        english = in_batches(encoded, list(map(len, encoded)), self._run, _PIECES_A_BATCH, _MOST_PADDING[self._device])
        by_prompt = dict(zip(distinct, english, strict=True))
        return [by_prompt[prompt] for prompt in prompts]

    def prompt_for(self, text: str, lang: str | None) -> str:
        language = self._language_names.get(lang or "", "this")
        readable = "".join(c if c.isascii() else self._readable(c) for c in encodable(text))
        return self._prompt.replace("{language}", language).replace("{text}", readable)

    def _nearest_readable(self, character: str) -> str:
        """T5 has no "ñ" or "í", and would break "Viña" at the unknown piece. Such letters lose their accents."""
        plain = fold(character).upper() if character.isupper() else fold(character)
        unknown = self._tokeniser.unk_token_id
        return next((c for c in (character, plain) if unknown not in self._tokeniser(c)["input_ids"]), " ")

    @torch.inference_mode()
    def _run(self, batch: list[list[int]]) -> list[str]:
        limits = [round(_ROOM_TO_GROW * len(ids)) + 4 for ids in batch]
        inputs = self._tokeniser.pad({"input_ids": batch}, return_tensors="pt").to(self._device)
        outputs = self._model.generate(**inputs, max_new_tokens=max(limits), num_beams=1, do_sample=False)
        rows = [row[: limit + 1] for row, limit in zip(outputs.tolist(), limits, strict=True)]
        return list(self._tokeniser.batch_decode(rows, skip_special_tokens=True))
