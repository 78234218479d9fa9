import pytest

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

from placestream.errors import PlacestreamError  # noqa: E402
from placestream.gazpne.masked_lm import filler  # noqa: E402
from placestream.gazpne.masked_lm.sentences import MaskedSentence  # noqa: E402
from placestream.gazpne.masked_lm.word_types import TypeMix  # noqa: E402
from placestream.training.word_types.neighbourhoods import build_word_types, read_seeds  # noqa: E402

BERT = "google-bert/bert-base-cased"


def test_padded_batches_with_the_head_on_the_mask_alone_give_the_plain_models_words(monkeypatch):
    monkeypatch.setitem(filler._MOST_PADDING, "cpu", 2.0)
    bert = filler.MaskFiller(BERT, "--intrinsic-model", "cpu", alternatives=5)
    bert.model.float()
    sentences = [MaskedSentence("Paris is a", "."), MaskedSentence("Rain fell on the", " all day, and all night")]
    for (before, after), alternatives in zip(sentences, bert.fill(sentences), strict=True):
        inputs = bert.tokeniser(f"{before} [MASK]{after}", return_tensors="pt")
        logits = bert.model(**inputs).logits[inputs["input_ids"] == bert.tokeniser.mask_token_id]
        assert [word for word, _ in alternatives] == [word for word, _ in bert.best_words(logits)[0]]


def test_a_model_laid_out_as_bertweet_is_usable(tmp_path):
    """Random weights, with BERTweet's tokeniser, its marks on pieces and its limit of 128 of them."""
    (tmp_path / "vocab.txt").write_text("road 9\ntown 8\nflood@@ 7\n@USER 6\n")
    (tmp_path / "bpe.codes").write_text("r o 1\nro a 1\nroa d</w> 1\n")
    tokeniser = transformers.BertweetTokenizer(str(tmp_path / "vocab.txt"), str(tmp_path / "bpe.codes"))
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.RobertaConfig(vocab_size=len(tokeniser), max_position_embeddings=130, **sizes)
    tokeniser.save_pretrained(tmp_path / "model")
    transformers.RobertaForMaskedLM(config).save_pretrained(tmp_path / "model")

    bertweet = filler.MaskFiller(str(tmp_path / "model"), "--extrinsic-model", "cpu", alternatives=40)
    [alternatives] = bertweet.fill([MaskedSentence("@USER \ud83c stuck on the road " * 40, " again" * 40)])
    assert {word for word, _ in alternatives} == {"road", "town"}


def test_a_folder_without_a_model_is_a_clear_error(tmp_path):
    with pytest.raises(PlacestreamError, match=r"--extrinsic-model: .* cannot be loaded"):
        filler.MaskFiller(str(tmp_path), "--extrinsic-model", "cpu", alternatives=40)


def test_the_dictionary_spreads_the_seeds_types_through_the_embeddings():
    seeds = read_seeds()
    types = build_word_types([BERT], seeds)
    assert not {"Tulsa", "Samantha", "slowly"} & seeds.keys()
    assert types.prior("Tulsa").location > 0.8
    assert types.prior("Samantha").person > 0.8
    assert sum(types.prior("slowly")) < 0.2
    assert types.prior("Texas") == TypeMix(location=1)
