"""Starting a scene of any kind. With players named, or alone, play begins at once; else it waits in set-up."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random
from typing import Any, Generic, Protocol, TypeVar

from engine.campaign.prepared import SetUp
from engine.records import record
from engine.refusal import Refusal
from engine.scene.moves import AddSeats, Begin
from engine.scene.rules import Outcome, Rules
from engine.scene.secrets import GMS, SecretId
from engine.scene.table import NOBODY, Persona
from engine.service import autopilot, casting, set_ups
from engine.service.access import Caller, Member, Person, enter, enter_as_gm
from engine.service.opening import Opening, require_room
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

    def opening(self, players: tuple[Persona, ...]) -> list[object]:
        """Its moves, and those that seat the players and their rivals."""
        side = self.side
        teams = [(None, players + self.rivals)] if side is None else [(side, players), (1 - side, self.rivals)]
        return [*self.moves, *(AddSeats(*each) for each in teams if each[1])]


@record
class Starter(Generic[T]):
    """Starts one kind of scene. It is called as a service."""

    rules: Rules[Any]
    options_type: type[T]
    arrange: Callable[[Transaction, Member, T], Arrangement]

    def __call__(self, tx: Transaction, caller: Caller, options: T, rng: Random) -> Scene:
        alone = not options.party and (options.player is None or options.player.id == caller.person.id)
        solo = options.autopilot and alone
        gm = enter(tx, caller) if solo else enter_as_gm(tx, caller, "start a scene")
        arranged = self.arrange(tx, gm, options)
        if options.autopilot and not all(each.npc for each in arranged.rivals):
            raise Refusal("The other side is either an opponent or the autopilot. Leave one of them out.")
        players = self._players(tx, gm, caller.person if solo else options.player, options.party, arranged)
        if solo:  # its seats play copies, which hold no cards of another scene's
            players = tuple(replace(each, character_id=None) for each in players)
            rivals = tuple(replace(each, character_id=None, user_id=NOBODY) for each in arranged.rivals)
            arranged = replace(arranged, rivals=rivals)
        require_room(tx, gm)
        opening = Opening(tx, gm, self.rules, arranged.state, rng, practice=solo)
        for move in arranged.opening(players):
            opening.make(move)
        first_npc = 1 + sum(not each.npc for each in opening.table.cast.values())
        return self._finish(opening, options, arranged, set_ups.of_options(options, first_npc), begin=bool(players))

    def complete(self, tx: Transaction, opening: Opening, options: T, arranged: Arrangement, set_up: SetUp) -> Scene:
        """Start a scene that has been set up with nobody but its NPCs."""
        side, sides = arranged.side, self.rules.sides(opening.outcome.snapshot.state, opening.table)
        if side is not None and sides[side] and not sides[1 - side]:
            side = 1 - side
        if players := self._players(tx, opening.gm, options.player, options.party, arranged):
            opening.make(AddSeats(side, players))
        return self._finish(opening, options, arranged, set_up, begin=bool(players))

    def _players(
        self, tx: Transaction, gm: Member, named: Person | None, party: bool, arranged: Arrangement
    ) -> tuple[Persona, ...]:
        players = casting.players(tx, gm.campaign.id, self.rules.game, named)
        if party:
            placed = {each.user_id for each in (*players, *arranged.rivals) if not each.npc}
            if arranged.side is not None:
                placed.add(gm.user_id)  # who is on the other side
            players += casting.party(tx, gm.campaign.id, self.rules.game, placed)
            if not players:
                raise casting.NoParty
        return players

    def _finish(self, opening: Opening, options: T, arranged: Arrangement, set_up: SetUp, *, begin: bool) -> Scene:
        made = opening.outcome
        if begin and arranged.stand_ins and not arranged.rivals and not _has_npcs(made):
            opening.make(
                AddSeats(None, tuple(replace(each, user_id=made.actor.user_id) for each in arranged.stand_ins))
            )
        if begin:
            opening.make(Begin())
        if options.autopilot:
            autopilot.require_player(self.rules.kind)
            if not (begin or _has_npcs(opening.outcome)):
                raise Refusal("There are no NPCs for the autopilot to play yet. Name a player, or the party.")
            opening.change_table(cast={s: replace(each, autopilot=each.npc) for s, each in opening.table.cast.items()})
        return opening.save(set_up)


def _has_npcs(made: Outcome[Any]) -> bool:
    """Hidden ones count, which are in a secret of the GMs."""
    return any(each.npc for each in made.table.cast.values()) or SecretId(GMS) in made.snapshot.secrets
