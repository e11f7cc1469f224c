"""Starting a scene of any kind. With players named, or alone, play begins at once; else it waits in set-up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from engine.records import record
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Begin
from engine.scene.rules import Rules
from engine.scene.table import NOBODY, Persona
from engine.service import autopilot, casting, steps
from engine.service.access import Caller, Member, Person, enter, enter_as_gm
from engine.service.scenes import Scene
from engine.store.transaction import Transaction


class Options(Protocol):
    """Those that every start command has."""

    @property
    def player(self) -> Person | None: ...
    @property
    def party(self) -> bool: ...
    @property
    def autopilot(self) -> bool: ...


T = TypeVar("T", bound=Options)


@record
class Arrangement:
    """What a kind's own options come to."""

    state: object
    side: int | None  # the players', or None if the kind has no sides to choose
    rivals: tuple[Persona, ...]
    moves: Sequence[object] = ()  # made before anyone is seated
    stand_ins: tuple[Persona, ...] = ()  # for a scene that begins at once with no rivals


@record
class Starter(Generic[T]):
    """Starts one kind of scene. It is called as a service."""

    rules: Rules[Any]
    options_type: type[T]
    arrange: Callable[[Transaction, Member, T], Arrangement]

    def __call__(self, tx: Transaction, caller: Caller, options: T, rng: Random) -> Scene:
        if options.autopilot:
            autopilot.require_player(self.rules.kind)
        alone = not options.party and (options.player is None or options.player.id == caller.person.id)
        solo = options.autopilot and alone
        gm = enter(tx, caller) if solo else enter_as_gm(tx, caller, "start a scene")
        arranged = self.arrange(tx, gm, options)
        if options.autopilot and not all(each.npc for each in arranged.rivals):
            raise Refusal("The other side is either an opponent or the autopilot. Leave one of them out.")
        players = casting.players(tx, gm.campaign.id, self.rules.game, caller.person if solo else options.player)
        if options.party:
            placed = {each.user_id for each in (*players, *arranged.rivals) if not each.npc}
            if arranged.side is not None:
                placed.add(gm.user_id)  # who is on the other side
            players += casting.party(tx, gm.campaign.id, self.rules.game, placed)
            if not players:
                raise casting.NoParty
        moves = _opening(arranged, players, solo=solo)
        return steps.begin(tx, gm, self.rules, arranged.state, moves, rng, practice=solo, flown=options.autopilot)


def _opening(arranged: Arrangement, players: tuple[Persona, ...], *, solo: bool) -> list[object]:
    side, rivals = arranged.side, arranged.rivals or arranged.stand_ins * bool(players)
    if solo:  # its seats play copies, which hold no cards of another scene's
        players = tuple(replace(each, character_id=None) for each in players)
        rivals = tuple(replace(each, character_id=None, user_id=NOBODY) for each in rivals)
    teams = [(None, players + rivals)] if side is None else [(side, players), (1 - side, rivals)]
    return [*arranged.moves, *(AddSeats(*each) for each in teams if each[1]), *[Begin()] * bool(players)]
