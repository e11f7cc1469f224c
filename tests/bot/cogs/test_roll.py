import pytest

from engine.dice.loose_roll import Wanted, read_pool
from tests.support.chase import faces


async def rolled(server, thrown, pool, user=None, **options):
    server.dice.faces += thrown
    result = await (user or server.kess).slash("roll", pool=pool, **options)
    assert not server.dice.faces
    return result


@pytest.mark.parametrize(
    "typed",
    ["Dex + Animal Ken - 1 9-again rote", " Dex+Animal-Ken−１ (9 again, Rote) ", "`rote Dex, Animal Ken – 1 dice 9a`"],
)
def test_a_pool_as_people_type_it(typed):
    assert read_pool(typed, Wanted()) == Wanted(("Dex", "Animal Ken"), (-1,), 10, again=9, rote=True)


async def test_either_system_in_one_input(server):
    six = await rolled(server, [6, 5, 4, 2, 1], "5", difficulty=4, reason="@everyone *look*")
    assert "🎲 6 5 4 2 1 · 4 successes\n**Passed** Difficulty 4" in six.text
    assert "\\*look\\*" in six.text
    assert not six.message.private
    assert "🎲 10→3 2 · 1 success" in (await rolled(server, [10, 3, 2], "2d10")).text
    assert "🎲 8→9→1 · 2 successes" in (await rolled(server, [8, 9, 1], "1", again=8)).text
    assert "🎲 10 · 1 success" in (await rolled(server, [10], "d10", again=0)).text
    assert "~~3~~↻8" in (await rolled(server, [3, 8], "1", rote=True)).text
    assert "Dramatic failure" in (await rolled(server, [1], "chance")).text
    assert "2 − 3 = a chance die" in (await rolled(server, [9], "2-3")).text


async def test_from_the_sheet(server):
    await server.kess.slash("character create", name="Kestrel", pools="Dex 3, Drive 2, Bashing 5")
    text = (await rolled(server, faces(1, pool=3), "Dexterity + Drive - 1")).text
    assert "Dexterity 3 + Drive 2 − 1 wounds − 1 = 3 dice" in text
    assert "4 dice · Chronicles" in (await rolled(server, faces(1, pool=4), "4")).text
    await server.kess.slash("character edit", pools="Piloting 2")
    assert "Piloting 2 + 1 = 3d6" in (await rolled(server, [6, 6, 1], "piloting+1")).text
    assert "**Kestrel**" in (await rolled(server, [6], "1d6", character="kestrel")).text
    assert "player or a GM" in (await server.bram.slash("roll", pool="1 wp", character="Kestrel")).refusal


async def test_willpower_is_rolled_and_saved_and_a_live_board_shows_it(server):
    kess = server.kess
    await server.gm.slash("chase start", player=kess)
    assert "1 + 3 Willpower = 4 dice · 3 Willpower left" in (await rolled(server, [2] * 4, "1", willpower=True)).text
    await server.restart()
    assert "Willpower 3/4" in server.board.text
    assert "at most 50" in (await kess.slash("roll", pool="48 + Willpower")).refusal
    assert "Willpower 0/4" in (await kess.slash("character edit", pools="Willpower -3")).text
    assert "no Willpower left" in (await kess.slash("roll", pool="1 wp")).refusal


async def test_a_secret_roll_goes_by_dm_and_never_to_the_channel(server):
    kess, bram = server.kess, server.bram
    result = await rolled(server, [9, 7], "2d10", secret=True)
    assert result.message.private
    assert "🎲 9 7" in kess.dms[-1].text
    server.close_dms(bram)
    result = await rolled(server, [5, 3], "2d6", bram, secret=True)
    assert result.message.private
    assert "🎲 5 3" in result.text
    assert "No DM reached you" in result.text
    await kess.slash("campaign dms", enabled=False)
    await kess.slash("roll", pool="2", secret=True)
    assert (len(kess.dms), server.story) == (1, "")


async def test_a_number_can_be_rolled_in_a_dm(server):
    user = server.kess.member.user
    assert "🎲" in server.kess.result(await user.slash("roll", pool="3d10")).text
    assert "not in a DM" in server.kess.result(await user.slash("roll", pool="Dex + Drive")).text


async def test_bad_pools_name_the_cause(server):
    for pool, options, cause in [
        ("Dexterity + Drve", {}, "Did you mean Drive"),
        ("2d20", {}, "all d6"),
        ("2d6", {"dice": 10}, "all d6"),
        ("4d6", {"rote": True}, "for d10 pools"),
        ("4d10", {"difficulty": 2}, "for d6 pools"),
        ("31d6", {}, "from 1 to 30"),
        ("5 8-again", {"again": 9}, "two different"),
        ("2.5", {}, "whole number"),
        ("5 - Drive", {}, "a trait to add"),
        ("5 chance", {}, "rolled alone"),
        ("+", {}, "Give a number"),
        ("9" * 101, {}, "at most 100"),
    ]:
        assert cause in (await server.kess.slash("roll", pool=pool, **options)).refusal
