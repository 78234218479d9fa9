"""Posts of the kinds that geoparsers are known to get wrong, through the whole pipeline."""

from pathlib import Path

import pytest

from placestream.evaluation.compare import compare
from placestream.evaluation.labelled import LabelledPost
from placestream.places import Kind, Mention
from placestream.posts.post import Post

LINES = Path(__file__).with_name("tricky_posts.jsonl").read_text(encoding="utf-8").splitlines()
POSTS = [LabelledPost.model_validate_json(line) for line in LINES]
LEAST_ALL_RIGHT = 0.93


def test_nearly_all_are_found_and_resolved_without_a_fault(geoparser):
    results = geoparser.locate([post.text for post in POSTS])
    mistakes = {post.text: compare(post, found.places).mistakes for post, found in zip(POSTS, results, strict=True)}
    faulty = {text: found for text, found in mistakes.items() if found}
    assert 1 - len(faulty) / len(POSTS) >= LEAST_ALL_RIGHT, faulty


@pytest.mark.parametrize("post", [post for post in POSTS if post.places], ids=lambda post: post.text)
def test_each_is_resolved_without_a_fault_from_its_true_spans(geoparser, post):
    kinds = [Kind.OTHER if label.kind == "toponym" else Kind(label.kind) for label in post.places]
    mentions = [Mention(label.start, label.end, kind, 1.0) for label, kind in zip(post.places, kinds, strict=True)]
    (located,) = geoparser.locate([post.text])
    places, _ = geoparser.resolver.resolve(Post("1", post.text), located.lang, mentions)
    assert compare(post, places).mistakes == []
