"""A secret card goes by DM as a classic message, which has room for five rows."""

import pytest

from bot.delivery.views import with_alert
from engine.kinds import KINDS
from tests.support.messages import check_card
from tests.support.random_play import USERS, RandomPlay


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", KINDS)
def test_every_secret_card_of_a_random_game_fits(tx, kind, seed):
    game = RandomPlay(tx, kind, seed)
    while not game.scene.view().finished and len(game.made) < 30:
        game.step(meddle=False)
        for person in USERS:
            if shown := game.secret(person):
                check_card(with_alert(shown, game.scene, person.id))


async def test_the_fullest_hand_keeps_every_control(server):
    await server.kess.slash("character create", name="Kess", pools="Deck: starter; Speed 9")
    await server.gm.slash("encounter start", player=server.kess, map="26 x 26", scale="combat")
    while not server.kess.dms:
        await server.gm.click("End turn")
    hand = server.kess.dms[-1]
    assert len(hand.stored.components) == 5 and {"New skill", "End turn"} <= {*hand.labels}
    assert hand.stored.content.startswith("⏳ Your move as **Kess** in the encounter")
    assert "Kess is at" in hand.stored.attachments[0]["description"]
