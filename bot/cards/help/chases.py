"""The rules of ten-sided dice and of chases."""

from bot.cards.cofd.chase.words import COSTS
from bot.cards.help.topic import Topic
from bot.cards.text import lines
from engine.cofd.afflictions import CONDITIONS, MAX_TILT_DICE, TILTS
from engine.cofd.chase.state import MAX_DANGER, Ground
from engine.cofd.chase.targets import BASE_TARGET, MAX_HEAD_START, OUTPACED, QUICKER, SMALLER, TIRELESS
from engine.cofd.dice import EXCEPTIONAL, MAX_POOL, SUCCESS, WILLPOWER_DICE, Pool
from engine.cofd.health import Damage, Harm
from engine.cofd.sheet import BEATS_PER_EXPERIENCE, Advantage, Sheet
from engine.cofd.traits import Skill
from engine.text import listed

FLAT_POOL = Sheet()[Advantage.POOL]
_BOXES = Sheet()[Advantage.HEALTH]
_WOUNDS = [str(lost) for filled in range(_BOXES + 1) if (lost := Damage(filled).penalty(_BOXES))]

CHASES = (
    Topic(
        "Ten-sided dice",
        f"Roll Attribute + Skill, up to {MAX_POOL} dice, or {FLAT_POOL} without a sheet. Each {SUCCESS} "
        f"or more is a success, and a {Pool().again} adds a die. With 9-again or 8-again, those faces add one too.",
        ("d10", "10-again", "9-again", "8-again"),
    ),
    Topic("Rote", "Each die that fails is thrown once more. A chance die's 1 is not."),
    Topic("Chance die", "A pool below 1 rolls one die. A 10 succeeds and adds nothing, and a 1 is a dramatic failure."),
    Topic(
        "Untrained",
        f"A Skill with no dots costs {Skill.SCIENCE.untrained_penalty} dice if it is Mental, and "
        f"{Skill.DRIVE.untrained_penalty} if not.",
    ),
    Topic(
        "Chase target",
        lines(
            f"You must gather {BASE_TARGET} successes, plus the largest that applies in each row, and at least 1.",
            *(
                f"- {', '.join(f'{term.source} {term.dice:+}' for _, term in reversed(row))}"
                for row in (OUTPACED, QUICKER, SMALLER)
            ),
            f"- knowing the ground {Ground.KNOWN:+}, intimately {Ground.INTIMATE:+}",
            f"- danger, up to {MAX_DANGER:+} for everyone",
            f"- an opponent who can't tire {TIRELESS:+}",
            f"- an opponent's head start, up to {MAX_HEAD_START:+}",
            "**Details** shows your sum. Nobody's leaving changes it.",
        ),
        ("Speed", "Danger"),
    ),
    Topic(
        "The Edge",
        "When nobody has it, all roll their better of Wits and Dexterity with the GM's Skill. The best roll holds "
        "it for a round for each success over the other role's best. Its holder sets the terms and rolls first.",
        ("Edge",),
    ),
    Topic(
        "Terms",
        "The holder of the Edge chooses what everyone rolls this round, and the price of failing: a Tilt, something "
        f"that they describe, {listed(COSTS.values(), 'or')}. A GM can veto them.",
        ("Price",),
    ),
    Topic(
        "Seize the Edge",
        "On your turn, spend a point of Willpower to take a round off someone else's Edge. Take its last, and you "
        "have 9-again when it is next rolled for.",
    ),
    Topic(
        "Other Skill",
        "You can roll another pool than the terms give. It loses 10-again, and one more die each time that you do so.",
    ),
    Topic("Willpower", f"A point adds {WILLPOWER_DICE} dice, or seizes the Edge. You have Resolve + Composure of it."),
    Topic(
        "Exceptional success",
        f"With {EXCEPTIONAL} or more successes you may make someone else pay the price. Nobody pays twice in a round.",
    ),
    Topic(
        "Dramatic failure",
        "You gain a Beat. Then you pay the price and take a Condition, or drop out. Until their next turn, a player "
        "can make a plain failure dramatic.",
    ),
    Topic("Beats", f"A dramatic failure earns one, and {BEATS_PER_EXPERIENCE} make an Experience.", ("Experience",)),
    Topic(
        "Wounds",
        f"Damage is {listed(Harm, 'or')}. In the last {len(_WOUNDS)} Health boxes it costs {listed(_WOUNDS)} dice. "
        "A track full of lethal or worse puts you out of the chase.",
        ("Damage", *map(str.capitalize, Harm)),
    ),
    Topic(
        "Tilts",
        f"A Tilt is a price that stays on the sheet, such as {listed(TILTS, 'or')}. A GM can give it a modifier of "
        f"up to {MAX_TILT_DICE} dice either way, for every pool.",
        TILTS,
    ),
    Topic(
        "Conditions",
        f"A dramatic failure brings one, such as {listed(CONDITIONS, 'or')}. It is noted on the sheet.",
        CONDITIONS,
    ),
    Topic(
        "Escape and catch",
        "Quarry that reaches its target gets away. A pursuer who does catches one quarry, and both leave the chase. "
        "It goes on while each role has someone in it. Quarry that drops out or collapses is caught, and quarry with "
        "no pursuer left gets away. A GM can also declare either ending, or call it off.",
        ("Chase endings", "Drop out"),
    ),
)
