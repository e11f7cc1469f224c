"""The sample campaign, made with the same commands that a group would use."""

from simcord import ChannelHandle, Env, MemberActor

_CHARACTERS = {
    "Kess": "Piloting 8, Deceive 7, Stealth 7, Gunnery 5",
    "Bram": "Gunnery 8, Engineering 8, Organisation 7, Piloting 5",
}
_VEX = "Piloting 7, Gunnery 7, Demand 8, Organisation 7"

_PURSUIT_NOTE = """**Welcome to Setpiece.** This is the real bot, on a simulated Discord.
1. You are Kess. Press **Roll**, then open **DMs** and claim, truly or not.
2. Take Morgan's seat, and claim for the GM. Back here, each of you answers **Accept** or **Liar!**
3. Try the other channels, or type `/` for any command."""
_BATTLE_NOTE = "Kess and Bram against two of Morgan's commanders. As Bram or Morgan, press **Roll** for initiative."


async def sample_campaign(env: Env) -> tuple[dict[str, MemberActor], list[ChannelHandle]]:
    """The people by the name of their seat, and the channels. The demo opens on the first of each."""
    guild = env.create_guild("Setpiece demo")
    kess, bram, morgan = (guild.add_member(env.create_user(name)) for name in ("Kess", "Bram", "Morgan"))
    backstage = guild.create_text_channel("backstage")  # takes the replies to setting up

    async def channel(name: str, note: str) -> ChannelHandle:
        made = guild.create_text_channel(name)
        await morgan.slash(backstage, "campaign attach", channel=made)
        await morgan.send(made, note)
        return made

    await morgan.slash(backstage, "character create", name="Captain Vex", pools=_VEX, npc=True)
    for player in (kess, bram):
        await player.slash(backstage, "character create", name=player.name, pools=_CHARACTERS[player.name])

    pursuit = await channel("pursuit", _PURSUIT_NOTE)
    await morgan.slash(pursuit, "pursuit start", player=kess, npcs="Captain Vex")

    battle = await channel("battle", _BATTLE_NOTE)
    board = (await morgan.slash(battle, "battle start", map="Glasswater Station", npcs="Captain Vex, Bosun")).response
    assert board is not None
    for person, label in ((kess, "Join"), (bram, "Join"), (morgan, "Begin")):
        await person.click(board, label=label)

    solo = await channel("solo", "Kess practises against the autopilot, which bluffs as well as anyone can.")
    await kess.slash(solo, "pursuit start", autopilot=True)

    return {"Kess": kess, "Bram": bram, "Morgan (GM)": morgan}, [pursuit, battle, solo]
