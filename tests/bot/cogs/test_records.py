import pytest

from engine.armournaut.dice import distribution
from engine.dice.luck import Luck
from engine.service import opening
from tests.support.play import exchange, pursuit, undo


async def log(user, **options):
    message = (await user.slash("scene log", **options)).message
    assert message.private
    return message.file.decode()


async def test_a_log_holds_what_was_public_and_only_the_readers_own_dice(server):
    gm, kess = server.gm, server.kess
    await kess.slash("character create", name="<b>*K* &lt;", pools="Piloting 6")
    await pursuit(server)
    server.dice.will_throw(4, 1, 7, 3)
    await kess.click("Roll")
    await exchange(server, 5, 2)
    await undo(server)
    await kess.click("Roll")
    await kess.claim(11)
    secret = {kess: ("6 6 1 1 1 1", "6 6 6 4 1 1"), gm: ("4 1 1 1 1 1", "6 4 1 1 1 1"), server.bram: ()}
    for reader, own in secret.items():
        text = await log(reader)
        assert [each for rolls in secret.values() for each in rolls if f"🎲 {each}" in text] == list(own)
        assert "*(undone)* 🤝 Accepted, dice unseen" in text and "The GM undoes 5 steps" in text
        assert r"\<b>\*K\* \&lt;" in text and "-# " not in text
        assert "claimed 5" in text and "claimed 11" not in text, "a sealed claim isn't in it"


@pytest.mark.parametrize(
    ("kind", "result"),
    [
        ("pursuit", "The pursuit is called off. Score 0–0"),
        ("battle", "Cinder Crossing: The battle is a draw"),
        ("chase", "The chase is called off"),
        ("encounter", "Standard encounter, 1 round"),
    ],
)
async def test_history_and_the_log_give_each_kinds_result(server, kind, result):
    await server.gm.slash(f"{kind} start", player=server.kess)
    assert "No scene has been finished" in (await server.kess.slash("campaign history")).text
    assert "Result: still being played" in await log(server.kess)
    await server.gm.slash("scene end")
    assert f"**{kind.capitalize()} 1** · {result}" in (await server.kess.slash("campaign history")).text
    assert f"Result: {result}" in await log(server.kess, number=1)


async def test_history_pages_and_keeps_other_threads_and_campaigns_to_themselves(server):
    gm, kess, bram = server.gm, server.kess, server.bram
    thread = await server.thread()
    for at in (thread, *[None] * 9):
        await gm.slash("pursuit start", player=kess, at=at)
        await gm.slash("scene end", at=at)
    for user, sees_thread in ((gm, True), (kess, True), (bram, False)):
        page = (await user.slash("campaign history")).message
        assert "Pursuit 10**" in page.text and "Pursuit 2**" not in page.text
        await user.click("Older", page)
        assert "Pursuit 2**" in page.text and ("Pursuit 1**" in page.text) == sees_thread and not page.labels
    assert "played somewhere else" in (await bram.slash("scene log", number=1)).refusal
    other = server.guild.create_text_channel("other")
    assert "has no scene 1" in (await gm.slash("scene log", number=1, at=other)).refusal


async def test_a_users_dice_are_counted_once_their_scene_is_over(server):
    kess = server.kess
    await pursuit(server)
    server.dice.will_throw(5, 0)
    await kess.click("Roll")
    assert "haven't thrown any" in (await kess.slash("campaign dice")).text
    await server.gm.slash("scene end")
    text = (await kess.slash("campaign dice")).text
    assert [int(line.split()[-1]) for line in text.split("```")[1].strip().splitlines()] == [3, 0, 0, 1, 0, 2]
    assert "5 successes, against 4.0 expected" in text
    assert "0 successes" in (await server.gm.slash("campaign dice")).text


def test_luck_is_close_to_the_exact_odds():
    cold = Luck((8, 7, 5, 4, 3, 3))
    exact = distribution(cold.dice)
    assert (cold.dice, cold.successes, cold.expected) == (30, 13, 20)
    assert cold.rank == pytest.approx(float(sum(exact[:13]) + exact[13] / 2), abs=0.01)
    assert Luck((1,) * 10).rank == pytest.approx(0.5)


async def test_scenes_without_end_are_refused(server, monkeypatch):
    monkeypatch.setattr(opening, "MAX_OPEN_SCENES", 1)
    monkeypatch.setattr(opening, "MAX_SCENES_A_DAY", 2)
    gm, other = server.gm, server.guild.create_text_channel("other")
    for _ in range(2):
        await pursuit(server)
        assert "running at once" in (await gm.slash("pursuit start", at=other)).refusal
        await gm.slash("scene end")
    assert "2 scenes a day" in (await gm.slash("pursuit start")).refusal


async def test_a_change_of_seats_doesnt_rewrite_the_log(server):
    gm = server.gm
    await pursuit(server)
    await server.kess.click("Roll")
    await gm.slash("scene skip")
    await gm.click("Kess")
    before = (await log(gm)).partition("(UTC)")[2]
    await gm.tool("Add someone", players=[server.bram], side="Pursued")
    await server.kess.slash("scene leave")
    assert "awards it to" in before and before in await log(gm)
