from random import Random

import pytest

from engine.cofd.game import parse_sheet
from engine.dice.loose_roll import Wanted, read_pool, roll_d10
from engine.refusal import Refusal


@pytest.mark.parametrize("typed", ["Dex + Drive -", "7 - (2 + 1)", "7 - wp", "7 - rote + 2", "5 - -2", "3,5"])
def test_a_sum_that_would_be_misread_is_refused(typed):
    with pytest.raises(Refusal, match="isn't clear"):
        read_pool(typed, Wanted())


def test_brackets_that_change_nothing_are_taken():
    assert read_pool("(7 + 2) - (1), 9-again", Wanted()).numbers == (7, 2, -1)


SHEET = parse_sheet("Dex 3, Drive 2 (Motorcycles, Off-Road, Stealth), Stealth 4 (Café)")


def pool_of(typed, **options):
    return roll_d10(read_pool(typed, Wanted(**options), SHEET.all_specialties), SHEET, Random(0)).pool


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("Dex + Drive + motorcycle", 6),
        ("Dex+Drive(Off-Road)-2", 4),
        ("Dex + Drive + Off-Road - 1", 5),
        ("Dex + Drive [Motorcycles, off road] 9-again", 7),
        ("Dex + Drive + Motorcycles rote wp", 9),
        ("Dex + Drive + Motorcycles + Motorcycles", 6),
        ("Dex + Drive + specialty", 6),
        ("Dex + Stealth + cafe", 8),
        ("Dex + Drive (Stealth)", 6),
        ("7 + Motorcycles", 8),
    ],
)
def test_a_specialty_adds_a_die(typed, dice):
    assert pool_of(typed).dice == dice


@pytest.mark.parametrize(
    ("typed", "options", "cause"),
    [
        ("Dex + Drive (Motorcylces)", {}, "Did you mean Motorcycles"),
        ("Dex + Drive - Motorcycles", {}, "isn't a whole number, or a trait to add"),
        ("Dex + Drive", {"specialties": ("Vans",)}, "isn't a Specialty on this sheet"),
        ("6d6", {"specialties": ("Motorcycles",)}, "are for d10 pools"),
    ],
)
def test_a_specialty_that_cant_count_is_named(typed, options, cause):
    with pytest.raises(Refusal, match=cause):
        pool_of(typed, **options)
