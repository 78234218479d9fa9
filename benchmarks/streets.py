"""How often a post that names a street, a crossing or a building lands within 300 m of it.

    python benchmarks/streets.py --gazetteer DIR en:Baltimore:baltimore.osm.pbf "es:Las Palmas:las_palmas.osm.pbf"

DIR is a gazetteer built from those extracts. The posts are generated from the extracts themselves, which are read
here without the gazetteer's importer. Each is located twice: by the whole pipeline, and by the resolver alone from
the true spans. The difference is what extraction costs.
"""

import argparse
import math
import random
import re
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import osmium
import shapely

from placestream import Geoparser
from placestream.places import Kind, Mention
from placestream.posts.post import Post

NEAR_M = 300
METRES_PER_DEGREE = 111_195
ROADS = {"trunk", "primary", "secondary", "tertiary", "residential", "unclassified", "living_street", "pedestrian"}
SHORT = {
    "en": "Street St, Avenue Ave, Road Rd, Boulevard Blvd, Drive Dr, Lane Ln, Court Ct, Place Pl, Saint St., "
    "North N, South S, East E, West W",
    "es": "Calle C/, Avenida Avda., Avenida Av., Carretera Ctra., Paseo Pº, Plaza Pza., Doctor Dr.",
}
STREET_WORDS = {"en": r" (Street|Avenue|Road)$", "es": r"^Calle (de la |del |de )?"}
DIRECTION = re.compile(r"^(North|South|East|West) (?=\S+ )")
TEMPLATES = {
    ("en", "street"): (
        "Water main break on [{a}] in [{town}], avoid the area",
        "[{a}] is flooded again #[{tag}]",
        "[{town}] police have closed [{a}] after a crash",
        "tree down across [{a}], [{town}]. no power on our block",
    ),
    ("en", "crossing"): (
        "Crash at [{a}] and [{b}] in [{town}]",
        "Lights are out at [{a}] & [{b}] #[{tag}]",
        "[{town}]: high water at the corner of [{a}] and [{b}], turn around",
        "Fire crews on [{a}] at [{b}], [{town}]",
    ),
    ("en", "building"): (
        "Fire alarm at [{a}] in [{town}], everyone is outside",
        "[{a}] is being evacuated #[{tag}]",
        "Shelter open tonight at [{a}], [{town}]",
    ),
    ("es", "street"): (
        "Cortada la [{a}] en [{town}] por la lluvia",
        "Se ha caído un árbol en [{a}] #[{tag}]",
        "[{town}]: seguimos sin luz en la [{a}]",
        "mucha agua en [{a}], [{town}], no pasen por ahí",
    ),
    ("es", "crossing"): (
        "Accidente en [{a}] con [{b}], [{town}]",
        "Semáforos apagados en [{a}] esquina [{b}] #[{tag}]",
        "[{town}]: inundado el cruce de [{a}] y [{b}]",
    ),
    ("es", "building"): (
        "Incendio en el [{a}] de [{town}], ya están los bomberos",
        "Desalojan [{a}] por una fuga de gas #[{tag}]",
        "Recogen mantas en [{a}], [{town}]",
    ),
}


class Case(NamedTuple):
    sort: str
    text: str
    mentions: list[Mention]
    truth: shapely.Geometry  # in degrees


def read_extract(path: Path):
    """Streets' lines and buildings' outlines by name, and the points where two streets share a node."""
    streets, buildings, at_node = defaultdict(list), defaultdict(list), defaultdict(set)
    for way in osmium.FileProcessor(path).with_locations().with_filter(osmium.filter.KeyFilter("name")):
        if way.is_way() and len(points := [(node.lon, node.lat) for node in way.nodes if node.location.valid()]) > 1:
            if "highway" in way.tags:
                streets[way.tags["name"]].append(shapely.LineString(points))
                for point in points if way.tags["highway"] in ROADS else ():
                    at_node[point].add(way.tags["name"])
            elif "building" in way.tags:
                buildings[way.tags["name"]].append(shapely.LineString(points))
    crossings = defaultdict(list)
    for point, names in at_node.items():
        if len({DIRECTION.sub("", name) for name in names}) == len(names) == 2:
            crossings[tuple(sorted(names))].append(shapely.Point(point))
    roads = set().union(*at_node.values())
    return (
        {name: lines for name, lines in streets.items() if DIRECTION.sub("", name) in roads or name in roads},
        crossings,
        buildings,
    )


def as_typed(name: str, lang: str, rng: random.Random, *, bare: bool = False) -> str:
    if bare:
        name = re.sub(STREET_WORDS[lang], "", name)
    if rng.random() < 0.6:
        pairs = [pair.split() for pair in SHORT[lang].split(", ")]
        for word, short in rng.sample(pairs, len(pairs)):
            name = re.sub(rf"\b{word}\b", short, name)
    return name


def generate(path: Path, lang: str, town: str, count: int, rng: random.Random) -> list[Case]:
    streets, crossings, buildings = read_extract(path)
    cases = []
    for number in range(count):
        sort = ("street", "crossing", "building")[number % 3]
        if sort == "street":
            name = rng.choice(sorted(streets))
            # "Pratt Street" is both East and West Pratt Street.
            said = DIRECTION.sub("", name) if rng.random() < 0.5 else name
            shapes = [line for other in streets if said in (other, DIRECTION.sub("", other)) for line in streets[other]]
            names = [as_typed(said, lang, rng)]
        elif sort == "crossing":
            pair, bare = rng.choice(sorted(crossings)), rng.random() < 0.4
            shapes = crossings[pair]
            said = [DIRECTION.sub("", name) if bare or rng.random() < 0.5 else name for name in rng.sample(pair, 2)]
            names = [as_typed(name, lang, rng, bare=bare) for name in said]
        else:
            names = [rng.choice(sorted(buildings))]
            shapes = buildings[names[0]]
        values = dict(zip("ab", names, strict=False), town=town, tag=town.replace(" ", ""))
        marked = rng.choice(TEMPLATES[lang, sort]).format(**values)
        if rng.random() < 0.25:  # typed in a hurry
            marked = unicodedata.normalize("NFD", marked.lower()).encode("ascii", "ignore").decode()
        text, mentions = "", []
        for at, part in enumerate(re.split(r"[][]", marked)):
            if at % 2:
                is_town = part.lower() in (town.lower(), values["tag"].lower())
                kind = Kind.OTHER if is_town else Kind.BUILDING if sort == "building" else Kind.STREET
                mentions.append(Mention(len(text), len(text) + len(part), kind, 1.0))
            text += part
        cases.append(Case(sort, text, mentions, shapely.GeometryCollection(shapes)))
    return cases


def outcome(location, truth: shapely.Geometry) -> str:
    """A post that falls back on its town is no hit, however near the town's point happens to be."""
    if location is None or location.kind in (Kind.CITY, Kind.COUNTY, Kind.STATE):
        return "unplaced"
    scale = (METRES_PER_DEGREE * math.cos(math.radians(location.point.lat)), METRES_PER_DEGREE)
    point = shapely.Point(location.point.lon * scale[0], location.point.lat * scale[1])
    return "near" if shapely.transform(truth, lambda xy: xy * scale).distance(point) <= NEAR_M else "elsewhere"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("cities", nargs="+", metavar="LANG:TOWN:EXTRACT")
    parser.add_argument("--gazetteer", type=Path, required=True)
    parser.add_argument("--posts", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="print each post that does not land near its feature")
    args = parser.parse_args()
    geoparser = Geoparser(gazetteer=args.gazetteer)
    for city in args.cities:
        lang, town, path = city.split(":", 2)
        cases = generate(Path(path), lang, town, args.posts, random.Random(args.seed))
        whole, alone, near_by_sort = Counter(), Counter(), Counter()
        for case, located in zip(cases, geoparser.locate([case.text for case in cases]), strict=True):
            result = outcome(located.location, case.truth)
            given = outcome(geoparser.resolver.resolve(Post("", case.text), lang, case.mentions)[1], case.truth)
            whole[result] += 1
            alone[given] += 1
            near_by_sort[case.sort] += result == "near"
            if args.misses and (result, given) != ("near", "near"):
                places = [(place.text, place.match and place.match.name) for place in located.places]
                print(f"  {result}, {given} from true spans: {case.text!r} {places}")
        sorts = Counter(case.sort for case in cases)
        print(
            f"{town}: {whole['near'] / len(cases):.1%} within {NEAR_M} m, {whole['elsewhere'] / len(cases):.1%} "
            f"elsewhere ({', '.join(f'{sort}s {near_by_sort[sort]}/{n}' for sort, n in sorts.items())}); "
            f"from true spans {alone['near'] / len(cases):.1%}"
        )


if __name__ == "__main__":
    main()
