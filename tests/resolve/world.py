"""A tiny world, and posts whose mentions are marked in square brackets."""

import re

import shapely

from placestream.gazetteer.row import Row
from placestream.places import Kind, Mention
from placestream.posts.post import Post


def country(name, code, lat, lon, radius_km, prominence, **names):
    return Row(name, Kind.COUNTRY, lat, lon, radius_km, prominence, code, iso_code=code, **names)


def state(name, code, lat, lon, radius_km, prominence):
    land, own = code.split("-")
    return Row(name, Kind.STATE, lat, lon, radius_km, prominence, land, own, name, abbreviations=[own], iso_code=code)


def place(name, code, lat, lon, prominence, kind=Kind.CITY, radius_km=5, **names):
    return Row(name, kind, lat, lon, radius_km, prominence, *code.split("-"), code, **names)


def street(name, code, *points):
    line = shapely.LineString([(lon, lat) for lat, lon in points])
    middle = line.interpolate(0.5, normalized=True)
    return place(name, code, middle.y, middle.x, 1.5, Kind.STREET, line.length * 55, shape=line.wkb)


ROWS = [
    country("United States", "US", 38, -97, 2700, 8.5, abbreviations=["USA"]),
    country("France", "FR", 47, 2.5, 500, 7.8),
    country("Georgia", "GE", 42.3, 43, 300, 6.6),
    country("Chile", "CL", -35, -71, 2000, 7.3),
    country("China", "CN", 34.6, 108, 2600, 9.1),
    country("Kenya", "KE", 0, 37.5, 500, 7.7),
    country("Canada", "CA", 55, -100, 2500, 7.6),
    country("Spain", "ES", 40, -3.7, 550, 7.7, primaries=["España"]),
    state("Texas", "US-TX", 31.1, -98.8, 470, 7.4),
    state("Georgia", "US-GA", 32.9, -83.4, 315, 7.0),
    state("Maryland", "US-MD", 39, -76.8, 150, 6.8),
    state("Maine", "US-ME", 45.1, -69.2, 250, 6.1),
    state("Oregon", "US-OR", 44, -120.5, 330, 6.6),
    state("California", "US-CA", 36.7, -119.6, 500, 7.6),
    state("Maule", "CL-ML", -35.6, -71.5, 110, 6.0),
    place("Paris", "FR-11", 48.85, 2.35, 6.4, radius_km=20, geonames_id=2988507, name_count=150),
    place("Paris", "US-TX", 33.66, -95.56, 4.4, geonames_id=4717560, name_count=15),
    place("China", "US-TX", 30.05, -94.33, 3.1),
    place("Houston", "US-TX", 29.76, -95.36, 6.4, radius_km=24),
    place("Harris County", "US-TX", 29.86, -95.39, 6.6, Kind.COUNTY, 40, alternates=["Harris"]),
    place("Spring", "US-TX", 30.08, -95.42, 4.7),
    place("Spring Valley", "US-TX", 29.79, -95.5, 4.2),
    place("Savannah", "US-GA", 32.08, -81.1, 5.2),
    place("Tbilisi", "GE-51", 41.69, 44.83, 6.0),
    place("Portland", "US-OR", 45.52, -122.68, 5.8),
    place("Portland", "US-ME", 43.66, -70.26, 4.8),
    place("Lewiston", "US-ME", 44.1, -70.21, 4.6),
    place("Clinton", "US-ME", 44.64, -69.5, 4.3),
    place("Clinton", "US-MD", 38.77, -76.9, 4.4),
    place("Clinton", "US-TX", 33.1, -96.2, 4.3),
    place("Ridgecrest", "US-CA", 35.62, -117.67, 4.5, radius_km=3),
    place("Rice", "US-TX", 32.24, -96.5, 3.0),
    place("Cedar", "US-TX", 29.9, -97, 4.0),
    place("Boston", "US-MA", 42.36, -71.06, 5.9, radius_km=13),
    place("Baltimore", "US-MD", 39.29, -76.61, 5.8, radius_km=12),
    place("Talca", "CL-ML", -35.43, -71.66, 5.3),
    place("Talcahuano", "CL-BI", -36.72, -73.12, 5.2),
    place("San Javier", "CL-ML", -35.6, -71.74, 4.7),
    place("San Javier", "ES-MC", 37.81, -0.84, 4.6),
    place("Puerto Montt", "CL-LL", -41.47, -72.94, 5.4),
    place("Toledo", "ES-CM", 39.86, -4.02, 5.0),
    place("Toledo", "US-OH", 41.66, -83.56, 5.5),
    place("Martin County", "US-TX", 32.3, -101.95, 3.7, Kind.COUNTY, 25),
    place("Andrews County", "US-TX", 32.3, -102.64, 4.3, Kind.COUNTY, 35),
    place("Canadian", "US-TX", 35.91, -100.38, 3.4),
    place("Kendalia", "US-TX", 29.97, -98.52, 2.0, radius_km=2),
    place("Baltimore", "US-ME", 45.5, -69.0, 2.0, radius_km=2),
    place("Talcahuno", "KE-30", 0.5, 37.0, 2.0, radius_km=2),
    place("University of Southern Maine", "US-ME", 43.66, -70.28, 4.7, Kind.BUILDING, 0.5),
    street("East Pratt Street", "US-MD", (39.2865, -76.615), (39.2865, -76.59)),
    street("Light Street", "US-MD", (39.29, -76.613), (39.27, -76.613)),
    street("Water Street", "US-MD", (39.2885, -76.615), (39.2885, -76.605)),
    street("Boston Street", "US-MD", (39.282, -76.585), (39.277, -76.56)),
    street("Main Street", "US-MD", (39.3, -76.65), (39.3, -76.64)),
    street("Main Street", "US-ME", (43.66, -70.27), (43.67, -70.27)),
    place("Walters Art Museum", "US-MD", 39.2966, -76.6164, 1.5, Kind.BUILDING, 0.1),
    place("Corner Market", "US-MD", 39.25, -76.55, 1.0, Kind.BUILDING, 0.1),
    place("Corner Market", "US-MD", 39.33, -76.67, 1.0, Kind.BUILDING, 0.1),
    place("Red Cross", "US-MD", 39.3, -76.62, 1.0, Kind.BUILDING, 0.1),
    place("Peabody Library (Annex)", "US-MD", 39.2973, -76.615, 1.5, Kind.BUILDING, 0.1),
    place("Teatro Regional", "CL-ML", -35.425, -71.668, 1.5, Kind.BUILDING, 0.1),
]


def marked(text, confidence=1.0, **fields):
    """The post and its mentions. A mark may give the extractor's kind: "[street:Main St]"."""
    plain, mentions = "", []
    for at, part in enumerate(re.split(r"[][]", text)):
        if at % 2:
            kind, _, part = part.rpartition(":")
            mentions.append(Mention(len(plain), len(plain) + len(part), Kind(kind or "other"), confidence))
        plain += part
    return Post("1", plain, **fields), mentions


def resolve(resolver, text, lang="en", **fields):
    post, mentions = marked(text, **fields)
    return resolver.resolve(post, lang, mentions)


def pins(resolver, text, lang="en", **fields):
    """Each place as "Paris, US-TX" (a country or state by its name and country), or None."""
    places, _ = resolve(resolver, text, lang, **fields)
    return [place.match and f"{place.match.name}, {where(place)}" for place in places]


def where(place):
    return place.match.country if place.kind in (Kind.COUNTRY, Kind.STATE) else place.match.admin1
