"""A move as a user asks for it, by name and with loose fields, made into the one that the rules take."""

from dataclasses import replace
from random import Random

from engine.records import record
from engine.ref import Ref
from engine.refusal import Refusal
from engine.scene.moves import End, SetAutopilot
from engine.scene.secrets import GMS, SecretId
from engine.scene.view import DecisionId
from engine.service import autopilot, casting, contests, encounters, scenes, steps
from engine.service.access import Caller, Member, Membership, enter, recognise
from engine.service.fields import Fields, Resolvers, read
from engine.service.scenes import Scene
from engine.store import campaigns
from engine.store.transaction import Transaction

_RESOLVERS: Resolvers = {**casting.RESOLVERS, **contests.RESOLVERS, **encounters.RESOLVERS}


class UnknownControl(Refusal):
    def __init__(self) -> None:
        super().__init__("That control is from an older version of the bot, so nothing changed.")


@record
class Played:
    scene: Scene
    private: bool  # it was made on a secret card
    by_gm: bool
    on_screen: bool  # it changed the GMs' own secrets


def play(
    tx: Transaction, caller: Caller, which: Ref, asked: DecisionId, name: str, fields: Fields, rng: Random
) -> Played:
    scene, member = scenes.visit(tx, caller, which)
    move_type = named(scene, name)
    # Rights come before reading the fields, whose refusals can suggest a GM's private NPCs and maps.
    decision = scene.view().decision_for(member.actor, move_type, asked)
    move = resolved(tx, scene, member, move_type, fields)
    after = steps.make_move(tx, scene, member, move, asked, rng, fields)
    was, now = (each.snapshot.secrets.get(SecretId(GMS)) for each in (scene, after))
    return Played(after, decision.private, member.is_gm, member.is_gm and now is not None and now != was)


def resolved(tx: Transaction, scene: Scene, member: Member, move_type: type, fields: Fields) -> object:
    resolve = _RESOLVERS.get(move_type)
    return resolve(tx, scene, _in_campaign(tx, scene, member), fields) if resolve else read(move_type, fields)


def play_here(tx: Transaction, caller: Caller, move: object, rng: Random) -> Scene:
    """Make a move in the channel's scene."""
    scene, member = scenes.visit(tx, caller, scenes.here(tx, caller))
    if isinstance(move, SetAutopilot):
        autopilot.require_player(scene.rules.kind)
    if isinstance(move, End) and not member.is_gm and (local := enter(tx, caller)).campaign.id != scene.campaign.id:
        # Its channel has left its campaign, and those who run the channel now mustn't be stuck with it.
        member = replace(member, is_gm=local.is_gm or caller.manages_channel)
    return steps.make_move(tx, scene, member, move, None, rng)


def named(scene: Scene, name: str) -> type:
    if name not in scene.rules.moves:
        raise UnknownControl
    return scene.rules.moves[name]


def _in_campaign(tx: Transaction, scene: Scene, member: Member) -> Member:
    """The member with only their own rights, since running a practice game gives none over what the campaign keeps."""
    if not scene.table.practice:
        return member
    known = Membership.of(campaigns.member(tx, scene.campaign.id, member.user_id))
    return recognise(tx, member.caller, scene.campaign, known)
