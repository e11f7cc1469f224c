"""A player's obstacle or crisis, while it waits for the GM."""

from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from bot.cards.armournaut import odds
from bot.cards.armournaut.dice import pool_label
from bot.cards.card import Option, Part, row
from bot.cards.controls import SceneView, pack
from bot.cards.text import bold, plain
from engine.armournaut.contest import Allow, Contest, Decline, Withdraw
from engine.armournaut.rules import ContestRules
from engine.armournaut.skills import Skill
from engine.refusal import Refusal


def proposal(scene: SceneView[Contest], rules: ContestRules[Any], place: str) -> list[Part]:
    state, hazard = scene.state, scene.state.proposal
    assert hazard

    def test_of(skill: Skill) -> str:
        roller = rules.tester(state, scene.table, replace(hazard, skill=skill))
        if roller is None:
            return f"{skill} passes without a roll"
        return " · ".join(filter(None, (f"{roller.name}, {pool_label(roller)}", odds.of_passing(scene, roller))))

    try:
        test = f"{plain(test_of(hazard.skill))} against Difficulty {state.difficulty}"
        others = [Option(skill, pack(skill=skill), test_of(skill)) for skill in Skill if skill is not hazard.skill]
    except Refusal as refusal:
        test, others = plain(str(refusal)), []
    return [
        f"⚠️ {bold(hazard.by)}'s {rules.hazard_name}{place}: “{plain(hazard.description)}”\n-# {test}",
        row(
            scene.button(Allow, "Let it stand", ButtonStyle.primary),
            scene.button(Decline, "Refuse"),
            scene.button(Withdraw, "Withdraw"),
        ),
        scene.menu(Allow, "Let it stand with another skill…", others, menu=1),
    ]
