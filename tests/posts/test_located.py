import json
from dataclasses import fields, replace
from pathlib import Path
from typing import get_args

import pytest
from jsonschema import Draft202012Validator
from tests.posts.samples import RECORDS, REPOST

from placestream.places import Candidate, Kind, Location, Match, Place, Point, Source
from placestream.posts.located import Extractor, LocatedPost, encode
from placestream.posts.post import Post
from placestream.settings.english import EnglishSettings

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "schemas/located-post.schema.json").read_text())
MATCH = Match("Spring", "Texas", "US", 4733624, 30.0799412, -95.4171601, 6, 0.98123)
PLACE = Place("Spring", 24, 30, Kind.CITY, 0.95, MATCH, (Candidate(Kind.CITY, MATCH, {"prominence": 1.5}),), {})
LOCATION = Location("Spring", Kind.CITY, Point(30.08, -95.42), 6, 0.93, Source.TEXT)
LOCATED = LocatedPost(replace(REPOST, original={}), "en", Extractor.GAZPNE2, "distilled", (PLACE,), LOCATION)


def test_the_record_has_the_posts_values_rounded():
    record = json.loads(encode(LOCATED))
    assert record == LOCATED.to_record()
    assert (record["id"], record["repost_of"], record["created_at"]) == ("902", "901", "2017-08-28T00:00:00Z")
    assert (LOCATED.id, LOCATED.text) == (record["id"], record["text"])
    match = record["places"][0]["match"]
    assert (match["lat"], match["lon"], match["confidence"]) == (30.07994, -95.41716, 0.981)


def test_the_record_leaves_out_the_profile():
    assert b"Texas" not in encode(LocatedPost(REPOST, "en", None, None, (), None))


def test_a_record_is_one_line_by_any_definition_of_a_line():
    text = "a\nb\rc\x0bd\x1ce\x85f\u2028g\u2029h"
    [line] = encode(LocatedPost(Post("1", text), None, None, None, (), None)).decode().splitlines()
    assert json.loads(line)["text"] == text


def test_the_schema_lists_exactly_the_fields_that_the_code_has_and_writes():
    Draft202012Validator.check_schema(SCHEMA)
    record = LOCATED.to_record()
    Draft202012Validator(SCHEMA).validate(record)
    assert list(record) == list(SCHEMA["properties"])
    place, location = record["places"][0], record["location"]
    parts = {Place: place, Match: place["match"], Candidate: place["candidates"][0], Location: location}
    for kind, written in parts.items():
        declared = SCHEMA["$defs"][kind.__name__.lower()]["properties"]
        assert set(written) == set(declared) == {field.name for field in fields(kind)}


@pytest.mark.parametrize(
    ("declared", "values"),
    [
        (SCHEMA["$defs"]["kind"], [*Kind]),
        (SCHEMA["$defs"]["location"]["properties"]["source"], [*Source]),
        (SCHEMA["properties"]["extractor"], [*Extractor, None]),
        (
            SCHEMA["properties"]["disambiguator"],
            [*get_args(EnglishSettings.model_fields["disambiguator"].annotation), None],
        ),
    ],
)
def test_the_schema_lists_exactly_the_values_that_the_code_has(declared, values):
    assert declared["enum"] == values


def test_the_manuals_example_is_valid_and_has_every_field_of_a_location():
    page = (ROOT / "docs/input-output.md").read_text(encoding="utf-8")
    example = json.loads(page.partition("```json\n")[2].partition("```")[0])
    Draft202012Validator(SCHEMA).validate(example)
    assert example["location"].keys() == LOCATED.to_record()["location"].keys()


def test_what_the_geoparser_makes_of_every_format_is_valid(geoparser):
    results = geoparser.locate([json.dumps(record).encode() for record, _ in RECORDS.values()])
    assert any(located.places for located in results)
    for located in results:
        Draft202012Validator(SCHEMA).validate(json.loads(encode(located)))
