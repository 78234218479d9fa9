"""The evidence that a name gives by itself, for each of its entries and for its being none of them."""

from collections.abc import Iterable, Sequence
from math import log, log10

from rapidfuzz.fuzz import partial_ratio

from placestream.gazetteer.alternates import zipf as word_zipf
from placestream.gazetteer.entry import MINOR_PROMINENCE, Entry, Form
from placestream.gazpne.usage import Usage, usages
from placestream.places import FINE, Kind
from placestream.resolve import words
from placestream.resolve.geometry import distance_km
from placestream.resolve.languages import speakers
from placestream.resolve.relations import contains, is_landmark, is_minor, renown
from placestream.resolve.spellings import Spelling
from placestream.resolve.weights import Evidence
from placestream.text.tokens import name_key

_TOWN_PROMINENCE = 4.0  # prominence counts from here, so that a town of 10,000 has none for or against it
_CITY_PROMINENCE, _LARGE_PROMINENCE = 5.0, 5.5
_WELL_KNOWN_PROMINENCE = 6.0
# A place of a million people makes its name about this common a word. What is beyond that has another cause.
_ZIPF_BELOW_PROMINENCE = 2.0
_ORDINARY_ZIPF = 3.2  # a rarer word that names a small town is mostly that town, made known by some event
_PLAIN_WORD_ZIPF = 3.5  # "boulder" and "cedar" are just above it
_SHORT_NAME, _USUAL_NAME, _LONG_NAME = 3, 7, 20  # letters
_FORMS = {Form.ALTERNATE: "alternate name", Form.ABBREVIATION: "abbreviation"}
_FAMOUS_NAME_COUNT = 30  # few towns have more
_SEAT_BELOW_DIVISION = 1.8  # in prominence. A smaller town, like Maule in Maule, takes the division's name instead.
_LIKELIEST_RIVALS = 3
_ALIKE = 60  # of 100: "Lucerne" is Luzern by another spelling, and "Pernambuco" is not Recife
_MOSTLY_FOREIGN = 0.7  # the share of a country's people who do not use the post's language
_SITES = (Kind.OTHER, Kind.NATURAL, Kind.NEIGHBOURHOOD)


def _foreign(entry: Entry, lang: str | None) -> float:
    return 0.0 if entry.kind is Kind.COUNTRY else 1 - speakers(lang, entry.country)


def of_entry(entry: Entry, lang: str | None) -> dict[str, float]:
    evidence = {"prominence": entry.prominence - _TOWN_PROMINENCE}
    if is_minor(entry):
        evidence["minor village" if entry.kind is Kind.CITY else "minor district"] = 1
    elif entry.kind is not Kind.CITY:
        evidence[f"kind: {entry.kind}"] = 1
    elif entry.geonames_id:
        evidence["renown"] = renown(entry)
        if entry.name_count > _FAMOUS_NAME_COUNT:
            evidence["world renown"] = log10(entry.name_count / _FAMOUS_NAME_COUNT)
        if entry.prominence <= MINOR_PROMINENCE:
            evidence["population unknown"] = 1
    if entry.form in _FORMS:
        evidence[_FORMS[entry.form]] = 1
    if foreign := _foreign(entry, lang):
        famous = _is_famous(entry)
        evidence["famous abroad" if famous else "foreign language"] = foreign
        if lang == "es" and foreign > _MOSTLY_FOREIGN and not famous:
            evidence["abroad, in Spanish"] = 1
    if entry.country == "US" and lang == "en":
        evidence["United States in English"] = 1
        if entry.form is Form.ABBREVIATION:
            evidence["US abbreviation in English"] = 1
    return evidence


def of_spelling(entry: Entry, spelling: Spelling, key: str) -> dict[str, float]:
    evidence = dict(spelling.evidence)
    if spelling.kinds:
        evidence["kind as named" if entry.kind in spelling.kinds else "kind not as named"] = 1
    elif not evidence and spelling.key != key:
        evidence["respelled"] = 1
    if "county without the word" in evidence:
        return evidence
    if "part of" in evidence and entry.kind in words.KINDS_BEFORE.get(key.partition(" ")[0], ()):
        evidence["kind as its first word says"] = 1  # "central Washington", "downtown Washington"
    loose = spelling.evidence or (spelling.kinds and not _called_a_division(entry, spelling))
    if loose and entry.form is not Form.PRIMARY and entry.kind is not Kind.COUNTY:
        evidence["loose match with another name"] = 1
    if (
        entry.kind is Kind.COUNTY
        and not spelling.kinds
        and Kind.COUNTY in words.KIND_WORDS.get(key.rpartition(" ")[2], ())
    ):
        evidence["called a county"] = 1
    # Only well-known places are often written loosely. A loose match with a small one is mostly chance.
    if spelling.evidence and entry.prominence < _WELL_KNOWN_PROMINENCE:
        evidence["loose match with a small place"] = _WELL_KNOWN_PROMINENCE - entry.prominence
    # GeoNames' alternates are of every language and age. A nickname from elsewhere was listed because it is in use.
    if entry.form is Form.ALTERNATE and entry.geonames_id and entry.prominence < _WELL_KNOWN_PROMINENCE:
        evidence["alternate unlike the name"] = 1 - partial_ratio(spelling.key, name_key(entry.name)) / 100
    return evidence


def of_rivals(entry: Entry, entries: Sequence[Entry], spelling: Spelling, lang: str | None) -> dict[str, float]:
    """What an entry gains or loses by the other bearers of its name."""
    evidence: dict[str, float] = {}
    if entry.kind in (Kind.STATE, Kind.COUNTY) and not _called_a_division(entry, spelling):
        town = next((other for other in entries if other.kind is Kind.CITY and contains(entry, other)), None)
        large = town is not None and town.prominence >= entry.prominence - _SEAT_BELOW_DIVISION
        if town and large and (town.form <= entry.form or not _borrows(town, spelling.key)):
            # The division owes its name, and so much of its prominence, to the town.
            evidence["named after its town"] = 1
            evidence["larger than its town"] = max(0.0, entry.prominence - town.prominence)
    elif entry.kind in (Kind.NATURAL, Kind.REGION) and any(_coincide(entry, other) for other in entries):
        evidence["repeats a namesake"] = 1
    if entry.form is Form.ALTERNATE and any(_outranks(other, entry) for other in entries[:_LIKELIEST_RIVALS]):
        evidence["usual name of a city elsewhere"] = 1
    usual = words.USUAL_MEANINGS.get((lang or "", spelling.key))
    if usual and usual in (entry.country, f"{entry.country}.{entry.admin1_code}", entry.kind):
        evidence["usual meaning"] = 1
        evidence["usual meaning, though abroad"] = _foreign(entry, lang)
    return evidence


def _borrows(town: Entry, key: str) -> bool:
    """Whether the key is first of all its division's name, as "Oklahoma" is for Oklahoma City."""
    own = name_key(town.name)
    return own == f"{key} city" or partial_ratio(key, own) < _ALIKE


def _called_a_division(entry: Entry, spelling: Spelling) -> bool:
    """ "Aleppo province" leaves no doubt between the division and its town."""
    return spelling.kinds is not None and entry.kind in spelling.kinds and Kind.CITY not in spelling.kinds


def _outranks(other: Entry, entry: Entry) -> bool:
    return other.form is Form.PRIMARY and other.prominence >= _CITY_PROMINENCE and other.country != entry.country


def _is_famous(entry: Entry) -> bool:
    return entry.prominence >= _WELL_KNOWN_PROMINENCE or entry.name_count >= 2 * _FAMOUS_NAME_COUNT


def _coincide(feature: Entry, other: Entry) -> bool:
    """As the island of Cuba and the country do, or the bay that goes by "Saginaw" and the town."""
    if other.kind is Kind.CITY and feature.form is Form.ALTERNATE:
        return distance_km(feature, other) <= feature.radius_km + other.radius_km
    return other.kind in (Kind.COUNTRY, Kind.STATE) and distance_km(feature, other) <= other.radius_km


def _is_site(entry: Entry, key: str) -> bool:
    """Extractors take parks, squares, bases and "Silicon Valley" for buildings."""
    return is_landmark(entry) or (entry.kind in (*_SITES, Kind.REGION) and entry.form is Form.PRIMARY and " " in key)


def _states(entries: Iterable[Entry]) -> set[tuple[str | None, str | None]]:
    """Where they are. An island that lies in no one state is not apart from the division that it is."""
    states = {(entry.country, entry.admin1_code) for entry in entries}
    return states - {(country, None) for country, state in states if state}


def _is_one_of_many(entry: Entry) -> bool:
    """Only some hamlets, creeks, parks and quarters are listed, and "Salt River" has many bearers that are not."""
    return is_minor(entry) or (entry.kind in _SITES and entry.country is not None)


def _but_minor(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Minor places are listed for some countries only, so they say little of how common a name is."""
    return [entry for entry in entries if not is_minor(entry)] or entries


def of_unlisted(
    key: str, lang: str | None, zipf: float, entries: Sequence[Entry], bearers: Sequence[Entry], fine: bool
) -> Evidence:
    """That a name means none of its entries. `bearers` are all that bear it exactly, buildings too."""
    evidence = {"unlisted": 1.0}
    if entries:
        likeliest = max(entry.prominence for entry in entries)
        unexplained = max(0.0, zipf - likeliest + _ZIPF_BELOW_PROMINENCE)
        evidence["ordinary word" if zipf >= _ORDINARY_ZIPF else "better known than its size"] = unexplained
        # The towns called Byron are no namesakes of Byron Bay.
        namesakes = _but_minor([entry for entry in bearers if entry.kind not in FINE] or entries)
        states = _states(entry for entry in namesakes if entry.form is Form.PRIMARY)
        # Where a name has many bearers it has unlisted ones too, but beside a famous one they all go unmentioned.
        famous = any(entry.form is Form.PRIMARY and _is_famous(entry) for entry in entries[:_LIKELIEST_RIVALS])
        of_a_place = usages([key]) == [Usage.PLACE]
        famous = famous or (lang or "", key) in words.USUAL_MEANINGS or (of_a_place and likeliest >= _LARGE_PROMINENCE)
        evidence["many namesakes of a famous place" if famous else "many namesakes"] = log(max(1, len(states)))
        # The language speaks against a place only where the name could as well be of one at home.
        evidence["every namesake is abroad"] = min(_foreign(entry, lang) for entry in _but_minor(entries))
        if bearers and zipf < _ORDINARY_ZIPF and len(key) > _SHORT_NAME + 1 and not is_minor(bearers[0]):
            evidence["abroad, and no word at home"] = evidence["every namesake is abroad"]
        evidence["letters in the name"] = log(min(len(key), _LONG_NAME) / _USUAL_NAME)
        evidence["long name of one place"] = len(states) == 1 and len(key) >= _USUAL_NAME and bool(bearers)
        if evidence["long name of one place"] and " " not in key:
            evidence["rare word, and of one place"] = max(0.0, 1 - zipf / _ORDINARY_ZIPF)
        if " " in key and likeliest < _CITY_PROMINENCE and bearers and _is_one_of_many(bearers[0]):
            evidence["name of plain words"] = max(0.0, min(map(word_zipf, key.split(" "))) - _PLAIN_WORD_ZIPF)
        evidence["usually a place's name"] = of_a_place
        evidence["a county by name"] = key.endswith((" county", " parish")) and bool(bearers)
        evidence["a listed abbreviation"] = entries[0].form is Form.ABBREVIATION and zipf < _PLAIN_WORD_ZIPF
        evidence["short name"] = len(key) <= _SHORT_NAME
        if bearers and 0 < zipf < _ORDINARY_ZIPF:
            evidence["written about, and of one place"] = len(_states(namesakes)) == 1
        if bearers and bearers[0].kind in FINE and not is_landmark(entries[0]):
            evidence["better known as a building"] = max(0.0, bearers[0].prominence - _TOWN_PROMINENCE)
        evidence["taken for a street or building"] = fine and not _is_site(entries[0], key)
    return {name: float(amount) for name, amount in evidence.items() if amount}
