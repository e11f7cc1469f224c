"""A battle's own forms."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.cards.armournaut.battle import field, needs
from bot.cards.armournaut.battle.story import DEFENDING
from bot.cards.armournaut.forms import DESCRIPTION, SKILL_OPTIONS
from bot.cards.armournaut.odds import hazard_test
from bot.cards.card import Option
from bot.cards.controls import SceneView
from bot.cards.form import Form, Tick, Typed, choose, labelled, one_of
from bot.cards.scene.cards import FormMaker
from bot.cards.scene.seating import NEW_NPCS, NEW_PLAYERS, seat_field
from bot.cards.text import plain
from engine.armournaut.battle import actions, ground, sealing, victory
from engine.armournaut.battle.maps import ENEMY, PLAYERS
from engine.armournaut.battle.moves import NOWHERE, Attack, Defend, SetControl, SetTerms, UseMap
from engine.armournaut.battle.ready_maps import READY_MAPS
from engine.armournaut.battle.rules import BATTLE, Ending
from engine.armournaut.battle.state import Battle, Victory
from engine.armournaut.contest import Spend
from engine.armournaut.sides import Side
from engine.armournaut.skills import TACTICS, Skill
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, End
from engine.scene.table import Actor
from engine.text import listed

VICTORY_RULES = {
    Victory.MAJORITY: "Hold more than half of the segments when time is up",
    Victory.KEY: "Take a key segment that you didn't start with",
    Victory.MORALE: f"Take {victory.MORALE_SEGMENTS} of the other side's segments in one turn",
    Victory.HOLDING: f"Hold {victory.HOLDING_SEGMENTS} segments at the end of {victory.HOLDING_TURNS} turns in a row",
}


def segment_options(state: Battle, indexes: Iterable[int], prefix: str = "") -> list[Option]:
    options = []
    for index in indexes:
        segment, holder = state.map.segments[index], state.holders[index]
        notes = ["Unheld" if holder is None else state.map.side_name(holder), *field.traits(segment)]
        if segment.terrain:
            notes.append(field.BENEFITS[segment.terrain])
        if segment.note:
            notes.append(segment.note)
        options.append(Option(f"{index + 1} · {segment.name}", f"{prefix}{index}", " · ".join(notes)))
    return options


def target_options(state: Battle, indexes: Iterable[int], prefix: str = "") -> list[Option]:
    """As `segment_options`, with a warning where the battle is at stake."""
    targets = list(indexes)
    options = zip(segment_options(state, targets, prefix), (needs.stakes(state, each) for each in targets), strict=True)
    return [
        replace(each, description=f"⚠️ {stakes} · {each.description}") if stakes else each for each, stakes in options
    ]


def _attack(scene: SceneView[Battle], actor: Actor, picked: Mapping[str, str]) -> Form:
    state, table, asked = scene.state, scene.table, scene.view.decision(Attack, scene.subject)
    decision = scene.view.decision_for(actor, Attack, asked.id if asked else None)
    scene, bonus = scene.about(decision.subject), state.bonus(decision.subject)
    seats = actions.free_seats(scene.view.secrets, scene.view.permit(actor, Attack, decision.id))
    side, target, sealed = state.side_of(seats[0]), int(picked["target"]), sealing.orders_of(scene.view.secrets, seats)
    ground.require_target(state, side, target, bonus, sealed.targets)
    targets = [each for each in ground.targets(state, side, bonus) if each not in sealed.targets]
    tactics = []
    for skill, tactic in TACTICS.items():
        seat, plan = ground.plan_attack(state, table, seats, Attack(target, skill))
        own = ground.attacker(state, table, seat, plan)
        best = ground.defences(state, table, side.other, state.holders, plan)[0]
        meets = "a Command Relay, and fails" if best.certain else f"{best.roller.skill} {best.roller.pool}"
        who = f"{own.name} · " if len(seats) > 1 else ""
        helped = plan.origin is not None and (own.modifiers or any(each.dice < 0 for each in best.roller.modifiers))
        origin = f" · from {ground.segment_name(state, plan.origin)}" if helped else ""
        option = Option(f"{skill} {own.pool} · {tactic.name}", skill, f"{who}meets {meets}{origin}")
        tactics.append(
            ((best.certain, best.roller.pool - own.pool, skill is not state.map.segments[target].skill), option)
        )
    origins = ground.origins(state, side, target)
    launch_points = segment_options(state, (each for each in origins if each is not None))
    launch_points += [Option("Nowhere in particular", str(NOWHERE))] * (None in origins)
    best_one = "The best for the tactic"
    return scene.form(
        Attack,
        "Bonus attack" if bonus else "Attack",
        choose("target", "Target", target_options(state, targets), target),
        choose("skill", "Tactic", (option for _, option in sorted(tactics, key=lambda ranked: ranked[0]))),
        choose("origin", "Launched from", launch_points, empty=best_one) if len(origins) > 1 else None,
        seat_field(scene, "Attacker", seats, best_one) if len(seats) > 1 else None,
        note=(stakes := needs.stakes(state, target)) and f"⚠️ {plain(stakes)}.",
        target=target,
    )


def _defend(scene: SceneView[Battle], _: Actor, __: Mapping[str, str]) -> Form:
    attack = actions.assault_for(scene.state, scene.subject)
    who, known = one_of(seat_field(scene, "Defender", scene.state.present(attack.side.other)))
    return scene.form(Defend, "Defend with any skill", who, choose("skill", "Skill", SKILL_OPTIONS), **known)


def _crisis(scene: SceneView[Battle], actor: Actor, _: Mapping[str, str]) -> Form:
    state = scene.state
    _seat, side = BATTLE.spender(state, scene.table, actor)
    against = PLAYERS if side is None else side
    segments = ground.crisis_segments(state, against)
    if not segments:
        raise Refusal("A crisis needs a segment that the other side holds and that isn't under attack. There is none.")

    def odds(skill: Skill) -> str:
        roller = state.best_roller(scene.table, against, skill)
        stands = {_ground_name(state, each): ground.stand(state, state.holders, each, roller) for each in segments}
        better = (
            f" · {hazard_test(scene, None if stand.certain else stand.roller)} in {where}"
            for where, stand in stands.items()
            if stand.certain or stand.roller.modifiers
        )
        return f"{hazard_test(scene, roller)}{''.join(better)}"

    return scene.form(
        Spend,
        "Spend a Chronicle Point: crisis",
        DESCRIPTION,
        choose("segment", "Where", segment_options(state, segments)),
        choose(
            "skill",
            "The skill to deal with it",
            (Option(skill, skill, odds(skill)) for skill in Skill),
            hint=f"Their best pool tests it against Difficulty {state.difficulty}. Failing loses them the segment.",
        ),
        against=against,
    )


def _ground_name(state: Battle, index: int) -> str:
    segment = state.map.segments[index]
    return segment.name if segment.boons else f"a {segment.terrain}"


def _sides(state: Battle) -> list[Option]:
    return labelled({side: state.map.side_name(side) for side in Side})


def _add(scene: SceneView[Battle], _: Actor, __: Mapping[str, str]) -> Form:
    return scene.form(AddSeats, "Add to the battle", NEW_PLAYERS, replace(NEW_NPCS, label="Commanders"))


def _type_map(scene: SceneView[Battle], _: Actor, __: Mapping[str, str]) -> Form:
    own = None if scene.state.map.name in (each.name for each in READY_MAPS) else scene.state.map
    return scene.form(UseMap, "Type a map", *field.map_fields(own), Tick("keep", "Keep it in the campaign"))


def _terms(scene: SceneView[Battle], _: Actor, __: Mapping[str, str]) -> Form:
    state = scene.state
    offered = [each for each in Victory if each is not Victory.KEY or state.map.has_key]
    return scene.form(
        SetTerms,
        "Victory and terms",
        Tick(
            "victories",
            "Ways to win",
            victory.in_force(state),
            options=tuple(Option(each, each, VICTORY_RULES[each]) for each in offered),
        ),
        Typed("turn_limit", "Turn limit", state.turn_limit, "Leave it empty for no limit.", False, limit=4),
        choose("defending", "Who defends", labelled(DEFENDING), state.defending),
        Tick("foothold", field.FOOTHOLD, state.map.foothold, field.FOOTHOLD_HINT) if state.map.has_key else None,
    )


def _control(scene: SceneView[Battle], _: Actor, __: Mapping[str, str]) -> Form:
    state = scene.state
    return scene.form(
        SetControl,
        "Correct who holds a segment",
        choose("segment", "Segment", segment_options(state, range(len(state.holders)))),
        choose("holder", "Held by", _sides(state), empty="Nobody"),
    )


def _end(scene: SceneView[Battle], _: Actor, __: Mapping[str, str]) -> Form:
    by_count = "a majority wins" if Victory.MAJORITY in victory.in_force(scene.state) else "a draw, as Majority is off"
    if won := victory.at_once(scene.state):
        by_count = f"{listed(won.victories)} decides it"
    endings = {
        Ending.COUNT: f"Time is up: {by_count}",
        Ending.PLAYERS_WIN: "Victory to Players",
        Ending.ENEMY_WINS: f"Victory to {scene.state.map.side_name(ENEMY)}",
        Ending.CALLED_OFF: "Call it off, with no result",
    }
    return scene.form(End, "End the battle", choose("how", "How it ends", labelled(endings)))


def terms_text(state: Battle) -> str:
    limit = f"{state.turn_limit} turns" if state.turn_limit else "no turn limit"
    foothold = f" {field.FOOTHOLD}." if state.map.foothold and state.map.has_key else ""
    ways = listed(victory.in_force(state), "or") or "the GM's word"
    return f"Victory by {ways}; {limit}. {DEFENDING[state.defending]}.{foothold}"


FORMS: Mapping[type, FormMaker[Battle]] = {
    Attack: _attack,
    Defend: _defend,
    Spend: _crisis,
    AddSeats: _add,
    UseMap: _type_map,
    SetTerms: _terms,
    SetControl: _control,
    End: _end,
}
