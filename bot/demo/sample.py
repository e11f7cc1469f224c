"""The sample campaign, made with the same commands that a group would use."""

from typing import Any

import discord
from simcord import ChannelHandle, Env, MemberActor, ResponseMessage

# A sheet for each game: Armournaut, Chronicles of Darkness and C22.
_CHARACTERS = {
    "Kess": (
        "Piloting 8, Deceive 7, Stealth 7, Gunnery 5",
        "Dex 4, Wits 3, Athletics 2, Drive 3, Stealth 3, Streetwise 1",
        "Deck: starter, 7H, 9S, KS; Pistol, black, +2, weapon; Stealth +1; Health 8",
    ),
    "Bram": (
        "Gunnery 8, Engineering 8, Organisation 7, Piloting 5",
        "Str 4, Dex 3, Stamina 3, Athletics 3, Brawl 3, Drive 1",
        "Deck: starter, 9H, QD; Wrench, red, +1, weapon; Tinkering +2; Health 10",
    ),
}
_VEX = "Piloting 7, Gunnery 7, Demand 8, Organisation 7"

_SOLO_NOTE = (
    "Welcome to Setpiece. You are Kess, on the run from the autopilot. Press Roll, then My roll to see your dice. "
    "Claim any number, true or not, and answer its claim with Accept or Liar!"
)
_PURSUIT_NOTE = "Two people bluffing. As Kess, press Roll and claim in DMs. Then take Morgan's seat, and do the same."
_BATTLE_NOTE = "Kess and Bram against two of Morgan's commanders. As Bram or Morgan, press Roll for initiative."
_CHASE_NOTE = "Kess and Bram run from Morgan's hunters. As Morgan, press Begin, then take the seat of whoever is up."
_ENCOUNTER_NOTE = "A fight with cards. As Morgan, press Begin. Each hand is secret, so play your turn from DMs."


async def sample_campaign(env: Env) -> tuple[dict[str, MemberActor], list[ChannelHandle]]:
    """The people by the name of their seat, and the channels. The demo opens on the first of each."""
    guild = env.create_guild("Setpiece demo")
    kess, bram = (guild.add_member(env.create_user(name)) for name in ("Kess", "Bram"))
    builders = guild.create_role("Builders", permissions=discord.Permissions(manage_channels=True))
    morgan = guild.add_member(env.create_user("Morgan"), roles=[builders])
    backstage = guild.create_text_channel("backstage")  # takes the replies to setting up

    async def channel(name: str, note: str) -> ChannelHandle:
        made = guild.create_text_channel(name, topic=note)
        await morgan.slash(backstage, "campaign attach", channel=made)
        return made

    await morgan.slash(backstage, "character create", name="Captain Vex", pools=_VEX, npc=True)
    for player in (kess, bram):
        first, *others = _CHARACTERS[player.name]
        await player.slash(backstage, "character create", name=player.name, pools=first)
        for sheet in others:
            await player.slash(backstage, "character edit", pools=sheet)

    pursuit = await channel("pursuit", _PURSUIT_NOTE)
    await morgan.slash(pursuit, "pursuit start", player=kess, npcs="Captain Vex")

    async def set_up(kind: str, note: str, join: str, **options: Any) -> tuple[ChannelHandle, ResponseMessage]:
        """A channel with a set-up card that both players have joined."""
        made = await channel(kind, note)
        board = (await morgan.slash(made, f"{kind} start", **options)).response
        assert board is not None
        for player in (kess, bram):
            await player.click(board, label=join)
        return made, board

    battle, board = await set_up("battle", _BATTLE_NOTE, "Join", map="Glasswater Station", npcs="Captain Vex, Bosun")
    await morgan.click(board, label="Begin")
    chase, _ = await set_up("chase", _CHASE_NOTE, "Join as quarry", npcs="Bounty Hunter: 6, Hound (5, Speed 14)")
    fight = {"scale": "combat", "goal": "Open the cargo doors", "progress": "3 of 5", "target": 6}
    encounter, _ = await set_up("encounter", _ENCOUNTER_NOTE, "Join", npcs="Guard x2: 5", **fight)

    solo = await channel("solo", _SOLO_NOTE)
    await kess.slash(solo, "pursuit start", autopilot=True)

    return {"Kess": kess, "Bram": bram, "Morgan (GM)": morgan}, [solo, pursuit, battle, chase, encounter]
