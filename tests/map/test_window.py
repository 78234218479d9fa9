import pytest
from tests.map.records import HOUSTON, KATY, record

from placestream.map import window as window_module
from placestream.map.story import read_story
from placestream.map.window import Window


def after(events, size=10):
    """Events are "a" for a post, "r>a" for a repost of it and "-a" for a deletion."""
    window = Window(size)
    for event in events.split():
        if event.startswith("-"):
            window.delete(event[1:])
        else:
            post_id, _, original = event.partition(">")
            window.add(*read_story(record(post_id, repost_of=original or None), None))
    return window


@pytest.mark.parametrize(
    ("events", "reposts"),
    [
        ("a b a a", {"a": 0, "b": 0}),
        ("a r>a s>a r>a a", {"a": 2}),
        ("r>a s>a a", {"a": 2}),
        ("r>a s>a", {"a": 2}),
        ("a r>a s>a b -a", {"b": 0}),
        ("r>a -a", {}),
        ("a -a a r>a", {}),
        ("-a r>a a", {}),
        ("a r>a s>a -r -r r>a", {"a": 1}),
        ("a r>a -r", {"a": 0}),
        ("r>a s>a -r", {"a": 1}),
        ("r>a -r", {}),
        ("a -unknown", {"a": 0}),
    ],
)
def test_each_post_counts_once_and_deleted_ones_stay_away(events, reposts):
    posts = after(events).table.everything()
    assert dict(zip((story.id for story in posts), posts["reposts"], strict=True)) == reposts


def test_oldest_posts_make_way_unless_they_are_still_being_shared():
    assert sorted(story.id for story in after("a b c r>a d e", size=3).table.everything()) == ["a", "d", "e"]


def test_reposts_take_no_room_from_other_posts():
    window = after("a b " + " ".join(f"r{n}>a" for n in range(4000)), size=2)
    assert {story.id: story.reposts for story in window.stories.values()} == {"a": 4000, "b": 0}


def test_remembered_ids_are_bounded(monkeypatch):
    monkeypatch.setattr(window_module, "FEWEST_IDS", 8)
    window = after(" ".join(f"r{n}>a -x{n}" for n in range(100)), size=1)
    assert (window.stories["a"].reposts, len(window._original_of), len(window._deleted)) == (100, 8, 8)


def test_post_located_anew_moves():
    window = Window(5)
    for place in (HOUSTON, KATY):
        window.add(*read_story(record("a", place), None))
    assert [story.spot.name for story in window.table.everything()] == ["Katy"]
