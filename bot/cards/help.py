"""How to play, a screen at a time."""

from bot.cards.battle.field import BENEFITS
from bot.cards.battle.forms import VICTORY_RULES
from bot.cards.card import VIOLET, Button, Card, card, row
from bot.cards.controls import Route
from bot.cards.text import lines
from engine.encounter.scales import SCALES

FIRST_PAGE = "The bluff"

_PAGES = {
    FIRST_PAGE: lines(
        "## 🎲 The bluff",
        "1. **Roll.** Your dice come by DM, or press **My roll**. A 4 or 5 is one success, and a 6 is two.",
        "2. **Claim** a number of successes. It needn't be true. Both claims are shown together.",
        "3. **Accept** their claim, or call **Liar!**",
        "",
        "🤝 **Both accept:** the higher claim wins, and nobody ever sees the dice.",
        "🫵 **Someone calls:** the dice are shown. If the claim was false, too high or too low, the caller wins. "
        "If it was true, the caller loses. A call counts double in a pursuit, and earns a bonus attack in a battle.",
        "-# If both call, only the call of the lower claim counts.",
        "",
        "> You roll 🎲 6 4 3 2 1 1 · 3 successes, and claim 5. They claim 4.",
        "> If both accept, you win. If they call you, they win big.",
        "",
        "A GM starts with `/pursuit start player:@you`. Nothing needs setting up.",
        "To practise alone, use `/pursuit start autopilot:True`.",
    ),
    "Pursuits": lines(
        "## 🏃 Pursuits",
        "The pursued picks a skill and presses **Roll**, and one bluff decides the round.",
        "- An accepted higher claim scores 1, a call scores 2 for whoever wins it, and a tie scores nothing.",
        "- The first side to 3 gets away, or makes the catch.",
        "- A side with several characters rolls in turn.",
        "",
        "**Spend Chronicle Point** puts an obstacle in the other side's way, once a round. If they fail its test "
        "they lose a round they have won, or owe their next.",
    ),
    "Battles": lines(
        "## ⚔️ Battles",
        "Each turn starts with a bluff for initiative. Then every character attacks a segment or passes, and "
        "the winner of each bluff has the segment.",
        "**Spend Chronicle Point** starts a crisis in a segment of theirs, once a turn. If they fail, they lose it.",
        "### Ways to win",
        *(f"- **{way}:** {rule}" for way, rule in VICTORY_RULES.items()),
        "### Types of segment, for their holder",
        *(f"- **{terrain}:** {benefit}" for terrain, benefit in BENEFITS.items()),
    ),
    "Chases": lines(
        "## 👣 Chases",
        "Chronicles of Darkness: roll Attribute + Skill in d10. Each 8 or more is a success, and a 10 adds a die.",
        "- The first to gather their **target** gets away, or makes the catch.",
        "- Whoever has the **Edge** sets each round's terms: what everyone rolls, and what failing costs.",
        "- On your turn press **Roll**. Willpower adds 3 dice, or takes a round off someone else's Edge.",
        "- Another Skill loses 10-again and 1 die, then 2 the next time, and so on.",
        "- With 5 successes you can make someone else pay the price. A dramatic failure earns a Beat.",
        "",
        "Without a sheet you roll 5 dice. `/character create` takes one like `Dex 3, Wits 2, Athletics 2`.",
    ),
    "Encounters": lines(
        "## 🎴 Encounters",
        "Everyone has a deck, and a card each sets the order: ♠ ♣ ♦ ♥, high first.",
        "- **A check** is the card, +1 if it has the skill's colour or −1 if not, plus the skill's bonus. "
        "Meeting the target number passes. With none, the Dealer judges.",
        "- **Move** from the menu or with `/encounter move`. The green places are in reach.",
        "- **React** or **Oppose** once a round, outside your own turn.",
        "- Face cards are kept until you spend them. A joker shuffles your discards back in.",
        "### Scales",
        *(f"- **{scale}:** {rules.round} {rules.actions} {rules.cards}" for scale, rules in SCALES.items()),
    ),
    "Commands": lines(
        "## Commands",
        "`/pursuit start`, `/battle start`, `/chase start`, `/encounter start`: begin a scene (GM)",
        "`/pursuit start autopilot:True`: practise alone against the bot",
        "`/roll`: a loose roll, like `7d10`, `6d6` or `Dexterity + Drive - 1`",
        "`/battle map`, `/encounter map`: prepare a map ahead (GM)",
        "`/scene show`, `leave`, `end`: find the board, give up your seat, finish",
        "`/scene autopilot`: have the bot play your seat or your NPCs, until you take them back",
        "`/odds`: the exact chances of a roll",
        "`/character create`: your own pools, like `Piloting 8, Stealth 6`. Without a sheet you roll 6 dice",
        "`/chronicle`: show, spend and award Chronicle Points",
        "`/campaign`: GMs, settings, and switching your DMs off",
    ),
}


def help_card(page: str) -> Card:
    page = page if page in _PAGES else FIRST_PAGE
    others = (Button(name, f"{Route.HELP}:{name}") for name in _PAGES if name != page)
    return card(_PAGES[page], row(*others), colour=VIOLET)
