import pytest

from engine.kinds import GAMES
from engine.sheets.which_game import SeveralGames, which_game


@pytest.mark.parametrize(
    ("typed", "has", "playing", "fits"),
    [
        ("Piloting 8", "", None, "armournaut"),
        ("Dex 3, Athletics 2", "armournaut", "armournaut", "cofd"),
        ("Add 5D", "cofd", None, "c22"),
        ("Climbs +1", "", None, "c22"),
        ("Athletics 3", "", None, "armournaut cofd c22"),
        ("Athletics 25", "", None, "armournaut"),
        ("Resolve 3", "", None, "armournaut cofd"),
        ("Athletics 3", "cofd", None, "cofd"),
        ("Athletics 3", "", "c22", "c22"),
        ("Athletics 3", "cofd c22", None, "cofd c22"),
        ("Athletics 3", "cofd c22", "cofd", "cofd"),
        ("Athletics 3", "cofd", "armournaut", "armournaut cofd"),
        ("Piloting +2", "c22", None, "armournaut c22"),
        ("Health 5/7", "cofd", None, "cofd"),
        ("Atheltics 3", "cofd", None, "cofd"),
    ],
)
def test_the_games_that_fit(typed, has, playing, fits):
    sheets = {key: GAMES[key].sheet_type() for key in has.split()}
    try:
        found = [which_game(typed, GAMES.values(), sheets, GAMES.get(playing))]
    except SeveralGames as several:
        found = several.games
    assert [game.key for game in found] == fits.split()
