"""How to play, a screen at a time."""

from bot.cards.armournaut.battle.field import BENEFITS
from bot.cards.armournaut.battle.forms import VICTORY_RULES
from bot.cards.card import MENU_LIMIT, VIOLET, Button, Card, card, row
from bot.cards.controls import Route
from bot.cards.help.any_scene import ANY_SCENE
from bot.cards.help.chases import CHASES, FLAT_POOL
from bot.cards.help.contests import BATTLES, BLUFF, FACES, PURSUITS, SCORING
from bot.cards.help.encounters import ENCOUNTERS, SUIT_MODIFIERS
from bot.cards.text import lines
from engine.armournaut.pursuit.state import ROUNDS_TO_WIN
from engine.armournaut.sheet import Sheet
from engine.c22.encounter.scales import SCALES
from engine.cofd.dice import EXCEPTIONAL, SUCCESS, WILLPOWER_DICE, Pool
from engine.text import Vocabulary, completions

FIRST_PAGE = "The bluff"

_PAGES = {
    FIRST_PAGE: lines(
        "## 🎲 The bluff",
        f"1. **Roll** in secret. For successes, {FACES}.",
        "2. **Claim** your successes. You may lie.",
        "3. **Accept** theirs, or call **Liar!**",
        "🤝 Both accept: the higher claim wins.",
        "🫵 A call shows the dice. The caller wins if the claim was false, and loses if it was true.",
        "-# Start with `/pursuit start player:@friend`, or alone with `autopilot:True`. `/help topic:` finds any rule.",
    ),
    "Pursuits": lines(
        "## 🏃 Pursuits",
        "The pursued picks a skill and presses **Roll**, and one bluff decides the round.",
        f"- {SCORING}",
        f"- The first side to {ROUNDS_TO_WIN} gets away, or makes the catch.",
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
        f"Chronicles of Darkness: roll Attribute + Skill in d10. Each {SUCCESS} or more succeeds, and a {Pool().again} "
        "adds a die.",
        "- The first to gather their **target** gets away, or makes the catch.",
        "- Whoever has the **Edge** sets each round's terms: what everyone rolls, and what failing costs.",
        f"- On your turn press **Roll**. Willpower adds {WILLPOWER_DICE} dice, or takes a round off another's Edge.",
        "- Another Skill loses 10-again and 1 die, then 2 the next time, and so on.",
        f"- With {EXCEPTIONAL} successes you can make someone else pay the price. A dramatic failure earns a Beat.",
        "",
        f"Without a sheet you roll {FLAT_POOL} dice. `/character create` takes one like `Dex 3, Wits 2, Athletics 2`.",
    ),
    "Encounters": lines(
        "## 🎴 Encounters",
        "Everyone has a deck, and a card each sets the order: ♠ ♣ ♦ ♥, high first.",
        f"- **A check** is the card, {SUIT_MODIFIERS}, plus the skill's bonus. "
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
        "`/scene show`, `/scene log`, `/scene leave`: find the board, get the record, give up your seat",
        "`/scene undo`, `/scene remind`, `/scene end`: take a step back, time the reminders, finish (GM)",
        "`/scene give-seat`, `/scene skip`: go on without a silent player (GM)",
        "`/scene autopilot`: have the bot play your seat or your NPCs, until you take them back",
        "`/odds`: the exact chances of a roll",
        f"`/character create`: your pools, like `Piloting 8, Stealth 6`. Without a sheet you roll {Sheet().base} dice",
        "`/chronicle show`, `/chronicle spend`, `/chronicle award`: Chronicle Points",
        "`/campaign show`, `/campaign history`, `/campaign export`: GMs and settings, past scenes, your data",
        "`/campaign dms`, `/campaign reminders`: switch yours off or on",
        "`/character forget-me`: delete what the bot knows of you",
        "`/help topic:`: look up a tactic, a type of segment, a scale, undo, DMs or any other rule",
    ),
}


_TOPICS = {
    FIRST_PAGE: BLUFF,
    "Pursuits": PURSUITS,
    "Battles": BATTLES,
    "Chases": CHASES,
    "Encounters": ENCOUNTERS,
    "Commands": ANY_SCENE,
}
_BY_WORD = {
    str(word): (page, topic)
    for page, topics in _TOPICS.items()
    for topic in topics
    for word in (topic.name, *topic.also)
}
_LOOK_UP = Vocabulary(
    "a topic",
    {**_BY_WORD, **{page: (page, None) for page in _PAGES}},
    "Type a few letters after /help topic: and pick from the list.",
)


def topic_choices(typed: str) -> dict[str, str]:
    """Words that find a topic, each with a label that says where it leads."""
    labels = {page: page for page in _PAGES}
    for word, (page, topic) in _BY_WORD.items():
        if typed.strip() or word == topic.name:
            labels[word] = f"{word} · {page if word == topic.name else topic.name}"
    return {word: labels[word] for word in completions(typed, labels, MENU_LIMIT)}


def topic_card(typed: str) -> Card:
    page, topic = _LOOK_UP[typed.partition(" · ")[0]]  # a client can send a choice's label for its value
    if topic is None:
        return help_card(page)
    return card(f"### {topic.name}\n{topic.text}", row(Button(page, f"{Route.HELP}:{page}")), colour=VIOLET)


def help_card(page: str) -> Card:
    page = page if page in _PAGES else FIRST_PAGE
    others = (Button(name, f"{Route.HELP}:{name}") for name in _PAGES if name != page)
    return card(_PAGES[page], row(*others), colour=VIOLET)
