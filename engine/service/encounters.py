"""Starting encounters, and what their moves need from the campaign."""

from random import Random

from engine.c22.encounter import movement, tokens
from engine.c22.encounter.maps import UNNAMED, EncounterMap, is_typed_map, map_text, means_no_map, parse_map
from engine.c22.encounter.moves import ChangeMap, Move, Place, SeatParty, SetGoal, SetScale
from engine.c22.encounter.ready_maps import LONG_ROAD, READY_MAPS, USUAL_MAPS
from engine.c22.encounter.rules import ENCOUNTER
from engine.c22.encounter.scales import SCALES, Dealing, Scale
from engine.c22.encounter.state import Encounter
from engine.c22.game import C22_GAME
from engine.records import record
from engine.refusal import Refusal, Remedy
from engine.scene.names import Name
from engine.scene.table import Persona
from engine.scene.view import View
from engine.service import casting, scenes, steps
from engine.service.access import Caller, Member, Person
from engine.service.consent import require_seen
from engine.service.fields import Fields, Resolvers, read
from engine.service.maps import MapLibrary
from engine.service.scenes import Scene
from engine.service.starting import Arrangement, Starter
from engine.store.transaction import Transaction

ENCOUNTER_MAPS = MapLibrary(
    ENCOUNTER.kind,
    EncounterMap,
    lambda each: map_text(each.layout),
    READY_MAPS,
    Remedy.LIST_ENCOUNTER_MAPS,
    Remedy.DELETE_ENCOUNTER_MAP,
    {"Long Road": LONG_ROAD},
)
RIVAL = "Rival"


@record
class TypedLayout:
    layout: str
    name: str = UNNAMED

    def parse(self) -> EncounterMap:
        return parse_map(self.name, self.layout)


@record
class EncounterOptions:
    player: Person | None = None
    scale: Scale = Scale.STANDARD
    goal: SetGoal = SetGoal()
    map: str | None = None
    npcs: str = ""
    party: bool = False
    dealing: Dealing = Dealing.TURN
    travel_hours: int = SetScale.travel_hours
    autopilot: bool = False


def _arrange(tx: Transaction, gm: Member, options: EncounterOptions) -> Arrangement:
    npcs = casting.npcs(tx, gm, C22_GAME, options.npcs)
    moves = [
        SetScale(options.scale, options.dealing, options.travel_hours),
        ChangeMap(_map_named(tx, gm, options.map) if options.map else USUAL_MAPS[options.scale]),
        options.goal,
    ]
    rival = (Persona(Name(RIVAL), gm.user_id, npc=True),) * SCALES[options.scale].brief
    return Arrangement(Encounter(), None, npcs, moves, rival)


start_encounter = Starter(ENCOUNTER, EncounterOptions, _arrange)


def move_token(tx: Transaction, caller: Caller, place: str, token: str | None, rng: Random) -> Scene:
    """A move with an action or, when a GM names the token, a free one."""
    scene, member = _visit(tx, caller)
    seat = None if token is None else tokens.seat_named(scene.table, token)
    own_move = seat is None or (not member.is_gm and seat in scene.table.seats_of(member.user_id))
    move = Move(place) if own_move or seat is None else Place(seat, place)
    return steps.make_move(tx, scene, member, move, None, rng)


def view_here(tx: Transaction, caller: Caller) -> View[Encounter] | None:
    """The channel's encounter as everyone sees it, if there is one."""
    try:
        return _visit(tx, caller)[0].view()
    except Refusal:
        return None


def place_names(view: View[Encounter], *, anywhere: bool) -> list[str]:
    """Where the next move can go or, for a token that is being placed, everywhere."""
    state, table = view.state, view.table
    if state.layout is None:
        return []
    if anywhere:
        seats, places = list(state.order), state.layout.places
    else:
        seats, places = list(movement.neighbours(state, table)), list(movement.reach(state, table))
    return [*(f"{tokens.NEXT_TO} {table.name(seat)}" for seat in seats), *map(state.layout.name, places)]


def _visit(tx: Transaction, caller: Caller) -> tuple[Scene, Member]:
    scene, member = scenes.visit(tx, caller, scenes.here(tx, caller))
    if scene.rules is not ENCOUNTER:
        raise Refusal(f"The scene here is a {scene.rules.kind}, and only an encounter has tokens to move.")
    return scene, member


def _map_named(tx: Transaction, gm: Member, typed: str) -> EncounterMap | None:
    if means_no_map(typed):
        return None
    try:
        return ENCOUNTER_MAPS.find(tx, gm, typed)
    except Refusal:
        if is_typed_map(typed):
            return TypedLayout(typed).parse()
        raise


def _seat_party(tx: Transaction, scene: Scene, gm: Member, _: Fields) -> SeatParty:
    seated = {each.user_id for each in scene.table.cast.values() if not each.npc}
    if party := casting.party(tx, gm.campaign.id, C22_GAME, seated):
        return SeatParty(None, party)
    raise Refusal("Every player with a character is already in this encounter.") if seated else casting.NoParty


def _change_map(tx: Transaction, _: Scene, gm: Member, fields: Fields) -> ChangeMap:
    if "kept" in fields:
        return ChangeMap(_map_named(tx, gm, fields["kept"]))
    typed = read(TypedLayout, fields).parse()
    require_seen(gm.caller, typed)
    return ChangeMap(ENCOUNTER_MAPS.keep(tx, gm, typed) if "name" in fields else typed)


RESOLVERS: Resolvers = {ChangeMap: _change_map, SeatParty: _seat_party}
