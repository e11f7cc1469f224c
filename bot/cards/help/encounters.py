"""The rules of encounters."""

from bot.cards.help.topic import Topic
from bot.cards.text import lines
from engine.c22.cards import BLACK_JOKER, RED_JOKER, STARTER, Colour, Suit
from engine.c22.encounter.conditions import MAX_EFFECT_TIER
from engine.c22.encounter.deck import HAND_SIZE
from engine.c22.encounter.goals import MAX_ROUNDS, MAX_SLOTS, MIN_SLOTS
from engine.c22.encounter.scales import SCALES
from engine.c22.sheet import MAX_DECK, Sheet
from engine.c22.skills import HEX_METRES, PUSHING_SKILLS, READY_SKILLS, SLOW_SKILLS
from engine.text import listed

SUIT_MODIFIERS = (
    f"{RED_JOKER.suit_modifier(Colour.RED):+} if it has the skill's colour or "
    f"{BLACK_JOKER.suit_modifier(Colour.RED):+} if not"
)
_STARTER_RANKS = listed(map(str, sorted({card.rank for card in STARTER if not card.is_joker})))

ENCOUNTERS = (
    *(
        Topic(f"{scale} scale", lines(rules.round, rules.actions, rules.cards), (scale,))
        for scale, rules in SCALES.items()
    ),
    Topic(
        "Check",
        f"Take the card's number, {SUIT_MODIFIERS}, and add the skill's bonus. An ace counts 1. Meeting the "
        "target number passes, and with none the Dealer judges.",
        ("Target number",),
    ),
    Topic(
        "Deck",
        f"It starts as every {_STARTER_RANKS}, and both jokers, and holds up to {MAX_DECK} cards. Discards stay out, "
        "also between scenes, until a joker joins them or the pile is empty.",
        ("Discards", "Shuffle"),
    ),
    Topic("Hand", f"In Combat you play from {HAND_SIZE} cards that only you see. What is left goes as your turn ends."),
    Topic(
        "Jokers",
        f"The red one counts {RED_JOKER.rank} and always matches the skill's colour. The black one counts "
        f"{BLACK_JOKER.rank} and never does. Either shuffles your discards back in.",
    ),
    Topic(
        "Face cards", "One that turns up is kept in sight, and the draw goes on. Spend it later, and say what it does."
    ),
    Topic(
        "Encounter initiative",
        f"Everyone draws a card. Suits act in the order {' '.join(Suit)}, higher first, with the red joker before all "
        "and the black one after. On the same card players go before NPCs, and two players can swap.",
    ),
    Topic(
        "Encounter skills",
        f"Everyone has {listed(f'{each.name} ({each.colour})' for each in READY_SKILLS)}. Heavy, long-range and "
        f"two-handed ones take both main actions, as do {listed(SLOW_SKILLS)}. A weapon works once a turn.",
        ("Weapons",),
    ),
    Topic(
        "Movement",
        f"A movement goes along one link between zones or, on a grid of {HEX_METRES} m hexes, {Sheet().metres} m "
        "unless your sheet says otherwise. A movement skill goes half as far, after its check.",
        ("Hexes", "Zones"),
    ),
    Topic(
        "Reactions",
        f"You have {Sheet().reactions} a round unless your sheet says otherwise, for acting outside your turn. One "
        "that needs a check draws a new card.",
        ("React",),
    ),
    Topic(
        "Opposing",
        "Spend your reaction to answer a check that is aimed at you with one of your own. Theirs passes if it at "
        "least equals yours.",
        ("Oppose",),
    ),
    Topic(
        "Effects",
        f"An effect has a name, a tier from 1 to {MAX_EFFECT_TIER}, and a number of rounds. A resistance of the same "
        "name lowers it by a tier.",
        ("Resistances",),
    ),
    Topic("Encounter health", "The Dealer decides damage. At 0 a character is down, and gets no turns."),
    Topic(
        "Progress board",
        f"It has {MIN_SLOTS} to {MAX_SLOTS} slots, and each check on your turn fills one. It is won at the successes "
        "needed, and lost once too few slots remain. Weapons and movement skills count only if aimed at it.",
        ("Goal",),
    ),
    Topic(
        "Countdown", f"It lasts up to {MAX_ROUNDS} rounds. When it runs out, the Dealer ends the encounter or goes on."
    ),
    Topic(
        "Pushing on",
        f"In Travel the crew can give up its checks for one of {listed((each.name for each in PUSHING_SKILLS), 'or')}. "
        "All must agree, and the Dealer can answer for the absent. A pass earns another movement.",
        ("Push on",),
    ),
    Topic(
        "Crew",
        "In Travel the players move as one, toward the zone that is farthest from the start. Their turn ends once "
        "everyone has made their check or pressed **End turn**, and one of them ends it.",
        ("Journey",),
    ),
)
