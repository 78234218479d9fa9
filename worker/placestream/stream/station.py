"""The work done in a lane: raw bytes in, the stages one by one, encoded bytes out.

A batch stays in its lane from the first step to the last, so the agents pass only its number.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from placestream.errors import PlacestreamError
from placestream.geoparser import Batch, Geoparser
from placestream.lanes.isolation import Failure, locate_each
from placestream.places import Source
from placestream.posts.located import LocatedPost, encode
from placestream.posts.post import Deletion, Post, Skip, UnreadableRecord
from placestream.posts.reader import read_record
from placestream.settings.worker import WorkerSettings
from placestream.stream.results import Ending, Failed, Outcome, Reject, Results, Withheld, language_label

# Room for Kafka's framing of one record in a batch of its own, which takes about 80 bytes.
_FRAMING_BYTES = 128


@dataclass(slots=True)
class _Job:
    batch: Batch
    results: Results
    items: list[tuple[int, Post | Deletion]] = field(default_factory=list)  # each with its record's position
    isolated: list[LocatedPost | Failure] | None = None  # set when a stage raised and the batch was split

    def reject(self, reject: Reject) -> None:
        self.results.endings[Ending(Outcome.DEAD_LETTER, reason=reject.reason)] += 1
        self.results.rejects.append(reject)


class Station:
    """Call `read`, `run_stage` for each of the geoparser's stages, then `finish`. None raises for a bad record."""

    def __init__(self, geoparser: Geoparser, settings: WorkerSettings) -> None:
        self._geoparser = geoparser
        self._settings = settings
        self._jobs: dict[int, _Job] = {}

    def read(self, number: int, values: Sequence[bytes | None]) -> None:
        started = time.perf_counter()
        job = self._jobs[number] = _Job(Batch([]), Results())
        for position, value in enumerate(values):
            try:
                items = read_record(value, self._settings)
            except UnreadableRecord as error:
                job.reject(Reject(position, error.reason, str(error)))
                continue
            except Exception as error:
                job.reject(_stage_failed(position, Failure.of("read", error)))
                continue
            for item in items:
                if isinstance(item, Skip):
                    job.results.endings[Ending(Outcome.SKIPPED, reason=item.reason)] += 1
                elif self._settings.drop_reposts and isinstance(item, Post) and item.repost_of:
                    job.results.endings[Ending(Outcome.SKIPPED, reason=Withheld.REPOST)] += 1
                    job.results.posts_through += 1
                else:
                    job.items.append((position, item))
        job.batch.posts = [item for _, item in job.items if isinstance(item, Post)]
        job.results.stage_s["read"] = time.perf_counter() - started

    def run_stage(self, number: int, stage: str) -> None:
        job = self._jobs[number]
        if job.isolated is None and job.batch.posts:
            started = time.perf_counter()
            try:
                self._geoparser.stages[stage](job.batch)
            except Exception:
                job.isolated = locate_each(self._geoparser, job.batch.posts)
            job.results.stage_s[stage] = time.perf_counter() - started

    def finish(self, number: int) -> Results:
        started = time.perf_counter()
        job = self._jobs.pop(number)
        located = iter(job.isolated or job.batch.located)
        for position, item in job.items:
            result = item if isinstance(item, Deletion) else next(located)
            try:
                if isinstance(result, Failure):
                    job.reject(_stage_failed(position, result))
                elif isinstance(result, LocatedPost):
                    self._add_post(job, position, result)
                else:
                    self._add_tombstone(job, position, result.id)
            except Exception as error:
                job.reject(_stage_failed(position, Failure.of("encode", error)))
        job.results.stage_s["encode"] = time.perf_counter() - started
        return job.results

    def reload(self) -> bool | PlacestreamError:
        """Whether the user's area, places or block list changed; or why a changed one was not taken."""
        try:
            return self._geoparser.resolver.reload()
        except PlacestreamError as error:
            return PlacestreamError(str(error))

    def _add_post(self, job: _Job, position: int, located: LocatedPost) -> None:
        results, language = job.results, language_label(located.lang)
        withheld = self._withheld(located)
        if withheld and located.post.edited:  # or its earlier text and pin would stay published
            self._add_tombstone(job, position, located.post.id)
        elif withheld:
            results.endings[Ending(Outcome.SKIPPED, language, withheld)] += 1
        elif self._add_message(job, position, located.post.id, encode(located)):
            results.endings[Ending(Outcome.PUBLISHED, language)] += 1
            for place in located.places:
                results.places[place.kind, place.match is not None] += 1
            if located.post.created_at:
                results.created_at_s.append(located.post.created_at.timestamp())
        else:
            return
        results.posts_through += 1

    def _add_tombstone(self, job: _Job, position: int, post_id: str) -> None:
        if self._add_message(job, position, post_id, None):
            job.results.endings[Ending(Outcome.TOMBSTONE)] += 1

    def _withheld(self, located: LocatedPost) -> Withheld | None:
        typed_coordinates = located.location is not None and located.location.source is Source.TEXT
        if self._settings.publish == "named" and not (located.places or typed_coordinates or located.post.edited):
            return Withheld.NO_PLACE
        if self._settings.publish == "pinned" and located.location is None:
            return Withheld.NO_LOCATION
        return None if self._geoparser.resolver.admits(located.location) else Withheld.OUTSIDE_AREA

    def _add_message(self, job: _Job, position: int, post_id: str, value: bytes | None) -> bool:
        key, limit = post_id.encode(), self._settings.max_output_bytes
        size = len(key) + len(value or b"") + _FRAMING_BYTES
        if size > limit:
            detail = f"the located record takes {size:,} bytes; the limit is {limit:,} (--max-output-bytes)"
            job.reject(Reject(position, Failed.OUTPUT_TOO_LARGE, detail))
            return False
        job.results.messages.append((key, value))
        return True


def _stage_failed(position: int, failure: Failure) -> Reject:
    return Reject(position, Failed.STAGE_FAILED, failure.where, failure.message)
