"""Four players against two commanders on Glasswater Station. Everyone attacks, with the first tactic offered."""

from functools import partial

from benchmarks.pace_kinds.exchange import claim_or_answer, exchanges
from benchmarks.pace_kinds.table import Scenario, Table, User


async def _start(table: Table, npcs: str = "") -> None:
    await table.gm.slash("battle start", map="Glasswater Station", commanders=2, **{"npcs": npcs} if npcs else {})
    for player in table.players:
        await player.click("Join")
    await table.gm.click("Begin")


async def _move(table: Table, user: User, *, seals: bool = False) -> None:
    if await claim_or_answer(table, user, seals=seals):
        return
    asked = table.asked(user)
    shown = table.secret_card(user) if "bonus" in asked or "to seal" in asked else table.board
    if "defence" in asked and not ("bonus" in asked and "Bonus attack…" in shown.labels):
        shown = table.secret_card(user) if user is table.gm else table.board
        menus, buttons = [label for label in shown.labels if label.startswith("Defend")], shown.labels
        await (
            user.pick(menus[0], shown.options(menus[0])[0]["label"], shown) if menus else user.click(buttons[0], shown)
        )
    elif menus := [label for label in shown.labels if label.lower().endswith("attack…")]:
        form = await user.pick(menus[0], table.rng.choice(shown.options(menus[0]))["label"], shown)
        await form.submit(skill=form.field("skill")["options"][0]["label"])
    else:
        await user.click(shown.labels[0], shown)  # to roll, go first, or pass for want of a target


SCENARIOS = [
    Scenario("Battle, 4 v 2", "exchange", _start, _move, exchanges),
    Scenario("Battle, 4 v 2, sealed answers", "exchange", _start, partial(_move, seals=True), exchanges),
    Scenario(
        "Battle, 4 v 2, unlike commanders", "exchange", partial(_start, npcs="Ace: 7, Bosun: 5"), _move, exchanges
    ),
]
