"""Starting a chase. With a player named, it begins at once; without, it waits in set-up."""

from random import Random

from engine.cofd.chase.moves import SetSetting
from engine.cofd.chase.rules import CHASE
from engine.cofd.chase.state import Chase, Role
from engine.cofd.chase.storyteller import read_setting
from engine.cofd.traits import SKILLS, Skill
from engine.records import record
from engine.service import casting, steps
from engine.service.access import Caller, Person, enter_as_gm
from engine.service.scenes import Scene
from engine.store.transaction import Transaction


@record
class ChaseOptions:
    player: Person | None = None
    role: Role = Role.QUARRY  # the player's; everyone else named has the other
    opponent: Person | None = None
    npcs: str = ""
    skill: str | None = None
    danger: int = 0


def start_chase(tx: Transaction, caller: Caller, options: ChaseOptions, rng: Random) -> Scene:
    gm = enter_as_gm(tx, caller, "start a scene")
    setting = read_setting(SetSetting(SKILLS[options.skill] if options.skill else Skill.ATHLETICS, options.danger))
    player = casting.players(tx, gm.campaign.id, CHASE.game, options.player)
    rivals = (
        *casting.players(tx, gm.campaign.id, CHASE.game, options.opponent),
        *casting.npcs(tx, gm, CHASE.game, options.npcs),
    )
    return steps.begin(tx, gm, CHASE, Chase(setting), casting.opening(options.role, player, rivals), rng)
