"""The latest posts, each counted once however often it is delivered."""

from collections import OrderedDict

from placestream.map.story import Story
from placestream.map.table import Table

# Ids of reposts and deleted posts remembered for each post held. At the height of a disaster about two in three
# posts are reposts, so this covers the window twice over.
IDS_PER_STORY = 4
# A small window must still know every repost of one widely shared post.
FEWEST_IDS = 100_000


class Window:
    def __init__(self, size: int) -> None:
        self.stories: OrderedDict[str, Story] = OrderedDict()  # by the original's id, least recently active first
        self.table = Table(size + 1)
        self.changes = 0
        self.made_way = 0  # posts dropped for want of room
        self.complete_since = 0.0  # the latest time of any of those
        self._size = size
        self._most_ids = max(size * IDS_PER_STORY, FEWEST_IDS)
        self._original_of: OrderedDict[str, str] = OrderedDict()
        self._deleted: OrderedDict[str, None] = OrderedDict()

    def add(self, post_id: str, story: Story | None) -> None:
        """Takes a post or a repost. One that was delivered before is replaced; without a story it is dropped."""
        if story is None:
            self._remove(post_id)
            return
        if post_id in self._deleted or story.id in self._deleted:
            return
        self.changes += 1
        held = self.stories.get(story.id)
        if held is None:
            story.arrival = self.changes
            held = self.stories[story.id] = story
        elif story.seen_original:
            story.arrival, story.reposts, story.row = held.arrival, held.reposts, held.row
            story.time = min(story.time, held.time)
            held = self.stories[story.id] = story
        if not story.seen_original and post_id not in self._original_of:
            self._original_of[post_id] = held.id
            held.reposts += 1
        self.stories.move_to_end(held.id)
        self.table.put(held)
        self._make_room()

    def delete(self, post_id: str) -> None:
        """Removes a post with its reposts, or one repost, and keeps them out should they be delivered again."""
        self._deleted[post_id] = None
        self._remove(post_id)
        self._make_room()

    def _remove(self, post_id: str) -> None:
        if post_id in self.stories:
            self.changes += 1
            self._drop(post_id)
        elif (original_id := self._original_of.pop(post_id, None)) and (story := self.stories.get(original_id)):
            self.changes += 1
            story.reposts = max(story.reposts - 1, 0)
            self.table.put(story)
            if not story.reposts and not story.seen_original:
                self._drop(original_id)

    def _drop(self, original_id: str) -> Story:
        story = self.stories.pop(original_id)
        self.table.drop(story)
        return story

    def _make_room(self) -> None:
        if len(self.stories) > self._size:
            self.made_way += 1
            self.complete_since = max(self.complete_since, self._drop(next(iter(self.stories))).time)
        for ids in (self._original_of, self._deleted):
            if len(ids) > self._most_ids:
                ids.popitem(last=False)
