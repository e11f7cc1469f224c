"""Starting a chase."""

from engine.cofd.chase.moves import SetSetting
from engine.cofd.chase.rules import CHASE
from engine.cofd.chase.state import Chase, Role
from engine.cofd.chase.storyteller import read_setting
from engine.cofd.traits import SKILLS, Skill
from engine.records import record
from engine.service import casting
from engine.service.access import Member, Person
from engine.service.starting import Arrangement, Starter
from engine.store.transaction import Transaction


@record
class ChaseOptions:
    player: Person | None = None
    role: Role = Role.QUARRY  # the player's; everyone else named has the other
    opponent: Person | None = None
    npcs: str = ""
    skill: str | None = None
    danger: int = 0
    party: bool = False
    autopilot: bool = False


def _arrange(tx: Transaction, gm: Member, options: ChaseOptions) -> Arrangement:
    setting = read_setting(SetSetting(SKILLS[options.skill] if options.skill else Skill.ATHLETICS, options.danger))
    rivals = (
        *casting.players(tx, gm.campaign.id, CHASE.game, options.opponent),
        *casting.npcs(tx, gm, CHASE.game, options.npcs),
    )
    return Arrangement(Chase(setting), options.role, rivals)


start_chase = Starter(CHASE, ChaseOptions, _arrange)
