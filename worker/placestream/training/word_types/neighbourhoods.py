"""A word's entity types, from the seed words nearest to it in a language model's embedding space."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from transformers import AutoModelForMaskedLM

from placestream.gazpne.masked_lm.filler import vocabulary_words
from placestream.gazpne.masked_lm.word_types import TypeMix, WordTypes
from placestream.pretrained import load_pretrained
from placestream.text.word_lists import read_sections

_TYPES = (*TypeMix._fields, "other")
_NEIGHBOURS = 7  # the paper's K; few, as there are far fewer seed words than it had clusters
_SIMILARITY_POWER = 3  # as in GazPNE2: near neighbours outweigh far ones
_UNRELATED = 0.2  # every word has one untyped neighbour this similar, so a word far from all seeds has no type


def read_seeds() -> dict[str, int]:
    """Each seed word, with the index of its type."""
    sections = read_sections(Path(__file__).parent / "seeds.txt")
    return {word: index for index, name in enumerate(_TYPES) for word in sections[name]}


def build_word_types(models: Sequence[str], seeds: dict[str, int]) -> WordTypes:
    """A word that several models know gets the mean of their answers. A seed word keeps its own type."""
    answers: dict[str, list[torch.Tensor]] = defaultdict(list)
    for name in models:
        vectors = word_vectors(name)
        for word, shares in zip(vectors, type_shares(vectors, seeds), strict=True):
            answers[word].append(shares)
    for word, index in seeds.items():
        answers[word] = [torch.eye(len(_TYPES))[index]]
    return WordTypes({word: TypeMix(*torch.stack(found).mean(dim=0)[:-1].tolist()) for word, found in answers.items()})


def word_vectors(name: str) -> dict[str, torch.Tensor]:
    tokeniser, model = load_pretrained(AutoModelForMaskedLM, name, "--model", torch.float32, "cpu")
    words = sorted({word for word in vocabulary_words(tokeniser) if word.isalpha()})
    # A word's vector is that of its piece after a blank. One that only ever continues a word has none.
    pieces = tokeniser([f" {word}" for word in words], add_special_tokens=False)["input_ids"]
    whole = {word: ids[0] for word, ids in zip(words, pieces, strict=True) if len(ids) == 1}
    vectors = model.get_input_embeddings().weight.detach()[list(whole.values())]
    # All embeddings share a large common part, which would make every word look like every other.
    return dict(zip(whole, torch.nn.functional.normalize(vectors - vectors.mean(dim=0)), strict=True))


def type_shares(vectors: dict[str, torch.Tensor], seeds: dict[str, int]) -> torch.Tensor:
    """For each word, each type's share of its nearest seeds."""
    known = [word for word in seeds if word in vectors]
    similarity = torch.stack(list(vectors.values())) @ torch.stack([vectors[word] for word in known]).T
    nearest, neighbours = similarity.topk(min(_NEIGHBOURS, len(known)))
    votes = torch.zeros(len(vectors), len(_TYPES))
    votes[:, -1] = _UNRELATED**_SIMILARITY_POWER
    types = torch.tensor([seeds[word] for word in known])
    votes.scatter_add_(1, types[neighbours], nearest.clamp(min=0) ** _SIMILARITY_POWER)
    return votes / votes.sum(dim=1, keepdim=True)
