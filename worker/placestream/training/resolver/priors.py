"""Each piece of evidence, with the weight that it is believed to have before any post is seen.

Fitting moves a weight from its prior as far as the posts bear out, and no further than its leeway suggests. The
labelled posts have no GPS, tags, profiles, areas or streets, so the weights of those stay as set here.
"""

from typing import NamedTuple


class Prior(NamedTuple):
    weight: float
    leeway: float = 1.0  # a standard deviation; 0 fixes the weight


def _fixed(weight: float) -> Prior:
    return Prior(weight, 0.0)


# That an unknown site only borrows the name of the town inside its own.
OF_SITES = {
    "says where a building is": Prior(0.5, 0.5),
    "a school or the like of the town": Prior(2.0, 0.5),
    "may be a building's namesake": Prior(8.5),
    "borrowed name is only a place's": Prior(-2.0),
    "borrowed name is in the middle": Prior(0.0),
    "fame of the borrowed name": Prior(1.0),
    "borrowed name is foreign": Prior(2.0),
    "borrowed name is a patron's": Prior(4.0),
    "college of a small town": Prior(4.0),
    "borrowed by a feature or estate": Prior(0.0),
}
PRIORS = {
    **OF_SITES,
    # The entry alone. Mentions grow about in step with population: 2.3 for each power of ten.
    # The labels hold few posts of any one name, so they understate how often the famous bearer is meant. What stands
    # for fame is given little leeway, here and below.
    "prominence": Prior(1.8, 0.04),
    "renown": Prior(1.4, 0.05),
    "world renown": Prior(2.0),
    "population unknown": Prior(2.0),
    "kind: continent": Prior(2.0),
    "kind: country": Prior(3.0, 0.1),
    "kind: region": Prior(0.0, 0.3),
    "kind: state": Prior(0.0),
    "kind: county": Prior(-2.0, 0.2),
    "kind: neighbourhood": Prior(0.0),
    "kind: natural": Prior(0.0, 0.3),
    "kind: other": Prior(0.0),
    "kind: building": _fixed(2.0),  # a landmark, which outdoes a town of its name: the White House
    "minor village": Prior(0.0),
    "minor district": Prior(1.0),
    # A label within 100 miles cannot tell a town from the division around it, so these two are not fitted.
    "named after its town": _fixed(-1.8),
    "larger than its town": _fixed(-1.3),
    "repeats a namesake": Prior(-4.0),
    "usual meaning": _fixed(2.5),
    "usual meaning, though abroad": _fixed(1.5),  # the table is by language, so it has allowed for that
    "usual name of a city elsewhere": _fixed(-2.6),
    "foreign language": Prior(-2.0, 0.7),
    "abroad, in Spanish": Prior(-0.5, 0.2),  # the labelled posts are of local events, so they overstate it
    "written small, and abroad": Prior(-1.0),
    "famous abroad": _fixed(-1.0),
    "United States in English": Prior(0.7, 0.4),
    "US abbreviation in English": Prior(2.0, 0.5),
    # How the name matches.
    "alternate name": Prior(-2.0),
    "abbreviation": Prior(-1.8, 0.2),
    "code in a hashtag": Prior(2.5),
    "country code": _fixed(-4.5),  # alone it is no pin, and after a town of its own it wins
    "respelled": Prior(-0.5),
    "alternate unlike the name": Prior(-3.0, 1.5),
    "misspelled": Prior(-2.0),
    "share of letters wrong": Prior(-20.0, 8.0),
    "too common for a slip": _fixed(-2.5),
    "another transliteration": Prior(0.0),
    "without its article": Prior(-1.5),
    "loose match with a small place": Prior(-0.7, 0.5),
    "without its s": Prior(-3.0),
    "loose match with another name": Prior(-1.5),
    "is a name uncut": Prior(-4.5, 0.5),
    "is a minor name uncut": Prior(-1.5),
    "part of": Prior(-2.5),
    "county without the word": Prior(-4.0, 0.5),
    "feature without the word": _fixed(0.5),  # it also pays as a loose match
    "river without the word": Prior(-5.5, 0.2),
    "river after an article": Prior(4.0, 0.3),
    "talk of a river": Prior(5.5, 0.3),
    "the start of its name": Prior(-1.5),
    "called a county": Prior(4.0),
    "kind as the words beside it say": Prior(5.0, 0.5),
    "kind as its first word says": Prior(3.0, 0.5),
    "kind as named": _fixed(0.0),
    "kind not as named": Prior(-4.0, 0.5),
    # That the name means something which the gazetteer lacks.
    "unlisted": Prior(-3.0),
    "ordinary word": Prior(0.5, 0.5),
    "better known than its size": Prior(0.0, 0.5),
    "every namesake is abroad": Prior(-1.0, 0.7),
    "abroad, and no word at home": Prior(-1.2, 0.5),
    "many namesakes of a famous place": Prior(0.3, 0.1),
    "many namesakes": Prior(0.5, 0.5),
    "letters in the name": Prior(-1.0),
    "better known as a building": _fixed(5.0),
    "written about, and of one place": Prior(-1.0),
    "before a topic": _fixed(-1.0),
    "landmark's namesake in the place after it": _fixed(7.0),
    "long name of one place": Prior(-1.0),
    "rare word, and of one place": Prior(-1.0),
    "one word after a preposition": Prior(-0.5),
    "name of plain words": Prior(1.5, 0.1),
    "short name": Prior(1.0),
    "unlisted beside a country": Prior(1.0),
    "unlisted beside a place": Prior(1.0),
    "no namesake in the other's country": Prior(0.5),
    "no slip in the other's country": Prior(1.5),
    "listed before a state": Prior(1.0),
    "listed before a state's code": Prior(3.0),
    "before a house number": Prior(4.0),
    "unlisted in the country after it": Prior(7.0, 0.5),
    "unlisted in the state after it": Prior(8.5, 0.3),
    "unlisted in the place after it": Prior(4.0),
    "taken for a street or building": _fixed(2.0),
    "named as streets and shops are": _fixed(2.0),
    "a people's name": _fixed(6.0),
    "may be cut off": _fixed(3.5),
    # Doubted mentions are overrepresented in the labels. Fitted freely, these take many right pins away.
    "mention short of sure": _fixed(0.7),
    "short of sure, and abroad": Prior(1.0, 0.3),
    "doubtful mention": _fixed(4.0),
    "usually a place's name": Prior(0.0),
    "a listed abbreviation": Prior(-1.5),
    "a county by name": Prior(-2.0),
    "an abbreviation beside a place": Prior(-2.0, 0.5),
    "one street of a crossing": _fixed(14.0),
    "a country's name in a list": _fixed(-2.0),
    "several words beside a place": Prior(0.0),
    "after a word for a street or quarter": Prior(2.0),
    "names a fire": Prior(1.0),
    # The other names in the post.
    "doubt about the other name": _fixed(-1.0),
    "same place": Prior(3.0, 0.3),
    "country and a place in it": Prior(2.5),
    "country and a large place in it": Prior(1.0),
    "state and a place in it": Prior(5.0),
    "county and a place in it": Prior(6.0),
    "town and a place in it": Prior(6.0),
    "region and a place in it": Prior(3.0),
    "place, then what it is in": Prior(6.5, 0.5),
    "far behind a namesake": Prior(-2.5, 0.2),
    "very far behind a namesake": Prior(-1.5, 0.2),
    "town, then its state's code": Prior(3.0),
    "town listed with its state's code": Prior(2.0),
    "code of the country before it": _fixed(4.5),
    "may be a list": Prior(-2.0, 0.2),
    "after an unlisted place": Prior(1.5),
    "near": Prior(2.0, 0.5),
    "beside a world city": _fixed(-3.0),
    "adjoining": Prior(1.5),
    "same country": Prior(1.0, 0.5),
    "same state": Prior(1.5, 0.7),
    "both abroad": Prior(2.0, 0.7),
    "divisions of one level": Prior(1.0),
    "list of divisions": Prior(3.0),
    "more names agree": Prior(0.7, 0.5),
    "country of the demonym": Prior(2.0),
    "country of the hazard": Prior(2.0, 0.2),
    "state without the hazard": Prior(-1.0),
    "country of the earthquake": Prior(1.0, 0.1),
    "state without the earthquake": Prior(-1.5, 0.2),  # the labels have none of the East's rare ones
    "unlisted by the earthquake": Prior(0.5),
    "country of the local word": Prior(2.5, 0.5),
    "by the place in the code": _fixed(7.5),  # as a state's name does; few labelled posts have such a code
    "country of the handle": Prior(1.5, 0.5),
    "by the place in the handle": Prior(3.0),
    "by the place in the call sign": Prior(4.0),
    "unlisted by the demonym": Prior(0.0, 0.5),
    "unlisted by the hazard": Prior(1.0, 0.5),
    "unlisted by the local word": Prior(1.0, 0.5),
    "unlisted by the code": Prior(1.5, 0.5),
    "unlisted by the handle": Prior(0.5, 0.5),
    "unlisted by the call sign": Prior(1.0, 0.5),
    # Around the post. From Paris, Texas, a GPS fix or a tag makes "Paris" that town, and a profile does not.
    "near the GPS": _fixed(5.0),
    "country of the GPS": _fixed(1.0),
    "unlisted by the GPS": _fixed(1.5),
    "near the place tag": _fixed(5.0),
    "country of the place tag": _fixed(2.0),
    "unlisted by the place tag": _fixed(1.5),
    "near the profile": _fixed(1.5),
    "country of the profile": _fixed(1.0),
    "unlisted by the profile": _fixed(0.0),
    # For each power of ten by which the area narrows the world: Texas takes "Paris", the United States does not.
    "in the area": _fixed(3.6),
    "unlisted in the area": _fixed(0.8),
    "own place": _fixed(30.0),
    # Streets and buildings.
    "has the street or building": _fixed(4.0),
    "no town or region": _fixed(1.0),
    "street near an anchor": _fixed(3.5),
    "street in the area": _fixed(1.0),
    "street's length": _fixed(1.0),
    "street as written": _fixed(1.0),
    "street by another name": _fixed(-1.0),
    "street of the kind guessed": _fixed(1.0),
    "street with a town's name": _fixed(-6.0),
    "the streets cross": _fixed(8.0),
}
