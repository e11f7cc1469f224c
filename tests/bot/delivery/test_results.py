"""No result is left above later chat, and no stub is left behind."""

from tests.support.play import pursuit


async def chat(server):
    await server.bram.member.send(server.channel, "Ha!")


def rationed(server):
    return sum(each.path.startswith("/channels/") for each in server.env.http_requests)


async def test_a_result_that_tells_nobody_moves_the_board_only_if_chat_has_come_between(server):
    await server.gm.slash("encounter start", player=server.kess, npcs="Guard")
    actor = server.kess if f"<@{server.kess.id}>" in server.board.text else server.gm
    await actor.click("GM tools")  # a private answer buries nothing
    first = server.board
    await actor.pick("Make a check", "Stealth")
    assert server.board.id == first.id
    await chat(server)
    await actor.pick("Make a check", "Athletics")
    last = server.messages()[-1]
    assert "Athletics" in last.text and last.labels and last.pinged == set()
    assert "Stealth" in first.text and "Athletics" not in first.text and first.labels == []


async def test_a_result_from_a_dm_is_not_buried_either(server):
    await server.kess.slash("chronicle show")
    await server.gm.slash("encounter start", player=server.kess, npcs="Guard", scale="combat")
    actor = server.kess if f"<@{server.kess.id}>" in server.board.text else server.gm
    await chat(server)
    await actor.pick("Play", "Stealth", actor.dms[-1])
    assert "on Stealth" in server.messages()[-1].text


async def test_a_move_that_tells_nothing_leaves_the_board_where_it_is(server):
    await pursuit(server)
    await chat(server)
    await server.kess.click("Roll")
    await server.kess.claim()
    assert server.messages()[-1].text == "Ha!"


async def test_a_board_with_no_news_to_keep_is_left_as_the_scenes_title(server):
    await pursuit(server)
    first = server.board
    await server.gm.slash("scene show")
    assert first.text == "-# Pursuit 1: **Kess** against **Hunter**" and "begins" in server.board.text


async def test_a_card_is_edited_through_its_last_click_until_that_token_is_about_to_expire(server):
    await pursuit(server)
    await server.kess.click("Roll")
    before = rationed(server)
    await server.kess.claim()
    assert f"Waiting for <@{server.gm.id}> to claim" in server.board.text and rationed(server) == before
    await server.env.advance_time(14.5 * 60)
    await server.gm.slash("chronicle award")
    assert "GM 3" in server.board.text and rationed(server) == before + 1


async def test_whoever_lost_an_exchange_is_told_and_no_stub_repeats_its_claims(server):
    await pursuit(server)
    await server.kess.click("Roll")
    await server.kess.claim(3)
    await chat(server)
    await server.gm.claim(2)
    claims = server.messages()[-1]
    assert "**Kess** claims **3**" in claims.text
    await server.gm.click("Accept", server.gm.dms[-1])
    await server.kess.click("Accept")
    assert (server.board.pinged, server.story.count("claimed 3")) == ({server.gm.id}, 1)
