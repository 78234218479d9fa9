import random

import pytest
from click.testing import CliRunner
from tests.training.data_folder import write_names, write_posts

from placestream import Geoparser
from placestream.cli.main import main
from placestream.gazpne.labels import BEGIN, INSIDE, OUTSIDE
from placestream.places import Kind
from placestream.text.tokens import tokenise
from placestream.training.english import model_labels
from placestream.training.english.augment import Augmenter
from placestream.training.english.corpora import development_posts, training_examples
from placestream.training.english.examples import Example, Mark
from placestream.training.english.name_pool import NamePool
from placestream.training.english.templates import filled_in, read_templates

pytest.importorskip("torch")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    folder = tmp_path_factory.mktemp("data")
    write_names(folder)
    write_posts(folder)
    return folder


def train(*arguments):
    return CliRunner().invoke(main, ["train", *map(str, arguments)], catch_exceptions=False)


def test_targets_follow_the_marks_and_unknown_tokens_have_none():
    example = Example("in New York #maybe", (Mark(3, 11, Kind.CITY), Mark(12, 18, place=None)))
    tags, _ = example.targets(tokenise(example.text, "en"))
    assert tags[:3].argmax(1).tolist() == [OUTSIDE, BEGIN, INSIDE]
    assert not tags[3:].any()


def test_a_mark_on_part_of_a_word_teaches_nothing():
    example = Example("so houstonflood", (Mark(3, 10),))
    assert example.targets(tokenise(example.text, "en"))[0].any(1).tolist() == [True, False]


def test_every_template_fills_in(geoparser, data):
    rng = random.Random(0)
    names = NamePool(geoparser.gazetteer, data, rng)
    posts = [filled_in(template, names, rng) for template in read_templates()]
    assert posts and not [post.text for post in posts if set(post.text) & set("{}[]")]


def test_a_template_marks_its_places_and_nothing_else(geoparser, data):
    rng = random.Random(0)
    post = filled_in("{first} left {town:Paris} for #{town+:New York}", NamePool(geoparser.gazetteer, data, rng), rng)
    assert [post.text[mark.start : mark.end] for mark in post.marks] == ["Paris", "NewYork"]


def test_swapping_people_leaves_the_places_marked(geoparser, data):
    rng = random.Random(0)
    augmenter = Augmenter(NamePool(geoparser.gazetteer, data, rng), rng)
    example = Example("Rihanna and the Houston Texans give to Houston", (Mark(39, 46, Kind.CITY),))
    swapped = [augmenter.with_other_people(example) for _ in range(50)]
    assert len({post.text for post in swapped}) > 40
    for post in swapped:
        assert post.text[: post.marks[0].start].endswith(" give to ")
        assert post.text[post.marks[0].start : post.marks[0].end] == "Houston"


def test_model_labels_reach_their_posts_but_no_development_post(data, tmp_path, monkeypatch):
    kept_out = development_posts(data)["humaid"][0].text
    trained = next(example.text for example in training_examples(data, random.Random(0)) if "Flooding" in example.text)
    lines = [f"{model_labels.fingerprint(text)} 0-8s 9-11m\n" for text in (kept_out, trained, "in no corpus")]
    (tmp_path / "labels.txt").write_text("".join(lines))
    monkeypatch.setattr(model_labels, "_RELABELLED", tmp_path / "labels.txt")
    assert model_labels.relabelled_examples(data) == [
        Example(trained, (Mark(0, 8, Kind.STREET), Mark(9, 11, place=None)))
    ]


def test_swapping_names_keeps_the_marks_on_them(geoparser, data):
    rng = random.Random(0)
    augmenter = Augmenter(NamePool(geoparser.gazetteer, data, rng), rng)
    example = Example("From Leeds to #CorkFlood", (Mark(5, 10, Kind.CITY), Mark(15, 19, Kind.CITY)))
    for _ in range(50):
        swapped = augmenter.with_other_names(example)
        first, second = (swapped.text[mark.start : mark.end] for mark in swapped.marks)
        assert swapped.text == f"From {first} to #{second}Flood" != example.text
        assert second.isalnum()


def test_development_posts_are_kept_out_of_training(data):
    kept_out = {post.text for posts in development_posts(data).values() for post in posts}
    trained = {example.text for example in training_examples(data, random.Random(0))}
    assert kept_out and trained and not kept_out & trained


def test_the_three_trainers_make_models_that_find_places(data, tmp_path, monkeypatch):
    # The corpora here are too small for the teacher to become sure of anything.
    monkeypatch.setattr("placestream.training.english.teaching._TEMPLATE_POSTS", 1500)
    result = train("classifier", "--out", tmp_path, "--examples", 60_000)
    assert "unseen names: precision 0." in result.output
    small_teacher = "sentence-transformers/all-MiniLM-L6-v2"
    assert train("teacher", "--data", data, "--out", tmp_path, "--base-model", small_teacher).exit_code == 0
    assert (
        train("encoder", "--data", data, "--out", tmp_path, "--posts", 8000, "--heads", 2, "--layers", 1).exit_code == 0
    )
    assert {path.name for path in tmp_path.glob("*.onnx")} == {"english-classifier.onnx", "english-encoder.onnx"}
    [post] = Geoparser(models=tmp_path).locate(["Help is on its way to Sheffield now"])
    assert [place.text for place in post.places] == ["Sheffield"]


def test_refining_learns_a_new_template_and_keeps_the_rest(geoparser, data, tmp_path, monkeypatch):
    def places(parser, text):
        return [place.text for place in parser.locate([text])[0].places]

    text = "we are all so wobbly now"
    templates = ["we are all so {building:wobbly} now"] * 1000 + read_templates()
    monkeypatch.setattr("placestream.training.english.augment.read_templates", lambda: templates)
    assert train("refine", "--data", data, "--out", tmp_path, "--posts", 3000).exit_code == 0
    refined = Geoparser(models=tmp_path)
    assert (places(geoparser, text), places(refined, text)) == ([], ["wobbly"])
    assert places(refined, "Paris Hilton is in Lake Charles") == ["Lake Charles"]


def test_the_encoder_asks_for_the_teacher_first(data, tmp_path):
    result = train("encoder", "--data", data, "--out", tmp_path)
    assert result.exit_code == 1
    assert "run placestream train teacher" in result.output
