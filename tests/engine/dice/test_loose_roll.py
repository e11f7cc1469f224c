import pytest

from engine.dice.loose_roll import Wanted, read_pool
from engine.refusal import Refusal


@pytest.mark.parametrize("typed", ["Dex + Drive -", "7 - (2 + 1)", "7 - wp", "7 - rote + 2", "5 - -2", "3,5"])
def test_a_sum_that_would_be_misread_is_refused(typed):
    with pytest.raises(Refusal, match="isn't clear"):
        read_pool(typed, Wanted())


def test_brackets_that_change_nothing_are_taken():
    assert read_pool("(7 + 2) - (1), 9-again", Wanted()).numbers == (7, 2, -1)
