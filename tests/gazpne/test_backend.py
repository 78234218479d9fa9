import pytest

from placestream import Geoparser
from placestream.batching import in_batches
from placestream.device import resolve_device
from placestream.errors import PlacestreamError
from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.distilled import DistilledDisambiguator
from placestream.gazpne.extractor import CLASSIFIER, ENCODER, GazPne
from placestream.lanes.pool import Lanes
from placestream.models import SHIPPED

torch = pytest.importorskip("torch")
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="no CUDA device")
needs_no_gpu = pytest.mark.skipif(torch.cuda.is_available(), reason="there is a CUDA device")


@pytest.mark.parametrize(
    ("device", "precision"), [("cpu", "float32"), ("cpu", "float16"), pytest.param("cuda", "float16", marks=needs_gpu)]
)
def test_torch_agrees_with_onnx_on_99_percent_of_posts(geoparser, english_posts, device, precision):
    from placestream.gazpne.torch_backend import TorchNetwork

    classifier, encoder = (
        TorchNetwork(SHIPPED / f"{name}.npz", device, getattr(torch, precision)) for name in (CLASSIFIER, ENCODER)
    )
    on_torch = DistilledDisambiguator(encoder).settle(
        NameClassifier(geoparser.gazetteer, classifier).classify(english_posts)
    )
    on_cpu = geoparser.settings.model_copy(update={"device": "cpu"})
    on_onnx = GazPne(geoparser.gazetteer, on_cpu).find(english_posts)
    same = [
        [(m.start, m.end) for m in a] == [(m.start, m.end) for m in b] for a, b in zip(on_torch, on_onnx, strict=True)
    ]
    assert sum(map(len, on_onnx)) > len(english_posts)
    assert sum(same) >= 0.99 * len(same)


@pytest.mark.parametrize("device", ["cpu", pytest.param("cuda", marks=needs_gpu)])
def test_forked_lanes_share_the_parents_torch_network(geoparser, english_posts, device):
    from placestream.gazpne.torch_backend import TorchNetwork

    classifier = NameClassifier(geoparser.gazetteer, TorchNetwork(SHIPPED / f"{CLASSIFIER}.npz", device, torch.float16))
    expected = classifier.classify(english_posts).posts
    with Lanes(classifier, 2) as lanes:
        futures = [lane.submit(NameClassifier.classify, english_posts) for lane in lanes.all]
        assert [future.result().posts for future in futures] == [expected, expected]


@needs_no_gpu
def test_without_a_gpu_auto_takes_the_cpu_and_cuda_is_refused():
    assert resolve_device("auto") == "cpu"
    with pytest.raises(PlacestreamError, match=r"--device cuda: torch .* Use --device auto or cpu"):
        Geoparser(device="cuda")


def test_out_of_memory_halves_the_batch_and_loses_nothing():
    def run(batch):
        if len(batch) > 3:
            raise torch.OutOfMemoryError("CUDA out of memory. Tried to allocate 2 GiB")
        return [word.upper() for word in batch]

    words = [letter * (1 + i % 2) for i, letter in enumerate("abcdefghijklmnopqrstuvwxyz")]
    assert in_batches(words, list(map(len, words)), run) == [word.upper() for word in words]


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("shapes differ")])
def test_an_error_that_halving_cannot_mend_is_raised(error):
    def run(batch):
        raise error

    with pytest.raises(type(error)):
        in_batches("ab", [1, 1], run)


def test_a_damaged_model_is_named(tmp_path):
    (tmp_path / f"{ENCODER}.onnx").write_text("not a model")
    with pytest.raises(PlacestreamError, match=rf"{ENCODER}\.onnx is not a model"):
        Geoparser(models=tmp_path, device="cpu")
