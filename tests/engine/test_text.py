import pytest

from engine.text import Vocabulary, completions, find, items, nearest, tidy

NAMES = ["Captain Vex", "Łucja", "Zoë", "Zoe", "Guard", "High Ground", "Sentry", "Éowyn"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("lucja", "Łucja"), ("zoe", "Zoe"), ("ZOË", "Zoë"), ("guards", "Guard"), ("sentries", "Sentry"), ("Zoé", None)],
)
def test_a_name_is_found_from_a_plural_or_without_accents_unless_two_fit(typed, name):
    assert find(typed, NAMES) == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        *((typed, "Captain Vex") for typed in ("Vex", "Captian Vex", "capt", "Captian")),
        ("Gaurd", "Guard"),
        *((typed, None) for typed in ("undo", "Round", "Entry point", "e", "", "Vexillum")),
    ],
)
def test_only_what_is_close_is_suggested(typed, name):
    assert nearest(typed, NAMES) == name


def test_completions():
    assert completions("", NAMES, 2) == NAMES[:2]
    assert completions("g", NAMES, 25) == ["Guard", "High Ground"]
    assert completions("eow", NAMES, 25) == ["Éowyn"]
    assert completions("hihg ground", NAMES, 25) == ["High Ground"]
    assert completions("undo", NAMES, 25) == []


def test_a_vocabulary_takes_either_number_and_prefers_the_exact_word():
    words = Vocabulary("a word", {"Tactic": 1, "Wits": 2, "Point": 3, "Points": 4}, "")
    assert [words[each] for each in ("tactics", "wit", "POINT", "póints")] == [1, 2, 3, 4]


def test_a_list_keeps_known_names_whole():
    assert items("a,, Smith, Jr; b\n", whole=["smith, jr"]) == ["a", "Smith, Jr", "b"]


def test_accents_typed_separately_are_joined_in_long_text_too():
    assert tidy("Zoe\u0308  " + "x" * 500) == "Zoë " + "x" * 500
