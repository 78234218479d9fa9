from placestream.gazpne.usage import Usage, names_by_usage, usages
from placestream.text.tokens import name_key, tokenise


def usages_in(text):
    return usages(tokenise(text, "en").keys)


def test_a_word_has_its_own_usage_in_any_case():
    assert usages_in("Rihanna reaches TIANJIN") == [Usage.PERSON, Usage.UNLISTED, Usage.PLACE]


def test_a_phrase_overrules_its_words_and_no_others():
    assert usages_in("Houston: #HoustonTexans") == [Usage.PLACE, 0, 0, Usage.TEAM, Usage.TEAM]


def test_a_full_stop_inside_a_phrase_does_not_break_it():
    assert usages_in("St. Louis Cardinals won") == [Usage.TEAM] * 4 + [Usage.UNLISTED]


def test_the_opening_of_a_phrase_is_not_the_phrase():
    assert Usage.BODY in usages_in("New York Times")
    assert Usage.BODY not in usages_in("New York")


def test_each_name_is_listed_once_and_as_its_key():
    names = [name for listed in names_by_usage().values() for name in listed]
    assert len(names) == len(set(names)) > 30_000
    assert [name for name in names if name_key(name) != name] == []
