"""Setting a prepared scene up again from what its GM gave, through the code that reads typed input."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Any

from engine.c22.encounter.moves import SeatParty
from engine.campaign.prepared import Choice, Prepared, SetUp
from engine.records import record
from engine.ref import Ref
from engine.refusal import Refusal
from engine.scene.rules import Snapshot
from engine.scene.table import NOBODY, SheetChange
from engine.scene.view import View
from engine.service import moves, set_ups
from engine.service.access import Caller, Campaign, Member, Person
from engine.service.chases import start_chase
from engine.service.consent import GIVEN_BEFORE
from engine.service.contests import start_battle, start_pursuit
from engine.service.encounters import start_encounter
from engine.service.fields import Fields, read
from engine.service.opening import Opening
from engine.service.scenes import Delivery, Scene
from engine.service.starting import Arrangement, Starter
from engine.store import campaigns, characters
from engine.store.transaction import Transaction
from engine.text import NAME_LIMIT, folded, name_key, quoted, tidy

STARTERS: Mapping[str, Starter[Any]] = {
    each.rules.kind: each for each in (start_pursuit, start_battle, start_chase, start_encounter)
}
_CLOSED = (*set_ups.NOT_KEPT, SeatParty)
# What a rule may raise when a file gives it fields that no control would.
_MALFORMED = (LookupError, ValueError, TypeError, AttributeError, AssertionError, StopIteration)


@record
class Fault:
    what: str  # the name of an option or a move
    refusal: Refusal

    @property
    def located(self) -> Refusal:
        return self.refusal.at(quoted(tidy(self.what[:NAME_LIMIT])))


class Draft(Scene):
    """A prepared scene as its cards see it. It is stored nowhere, waits for nobody and seats no player."""

    @cached_property
    def _public(self) -> View[Any]:
        view = self.rules.view(self.snapshot, self.table)
        left = (replace(each, moves=tuple(m for m in each.moves if m not in _CLOSED)) for each in view.decisions)
        return replace(view, decisions=tuple(each for each in left if each.moves))


class Replay:
    """Whatever is now refused is left out, and listed in `faults`."""

    def __init__(self, tx: Transaction, gm: Member, prepared: Prepared, rng: Random, **now: Any) -> None:
        """`now` holds options that are given as it starts."""
        self._tx, self._rng, self._now = tx, rng, now
        self.name, self.starter = prepared.name, STARTERS[prepared.kind]
        self._gm = replace(gm, caller=replace(gm.caller, consent=GIVEN_BEFORE))
        self._first_seat = prepared.set_up.first_seat
        self.faults: list[Fault] = []
        self.snapshots: list[Snapshot[Any]] = []
        self._given, (self.options, self.arranged, self.opening) = self._usable(prepared.set_up.options)
        self.choices = [each for each in prepared.set_up.choices if self._repeat(each)]
        self._kept = {key: name for key, (_, name) in characters.npc_ids(tx, gm.campaign.id).items()}
        self.lost_npcs = [each for each in prepared.set_up.kept_npcs if name_key(each) not in self._kept]

    @property
    def prepared(self) -> Prepared:
        """As it now plays."""
        set_up = SetUp(self._given, tuple(replace(each, step=0) for each in self.choices), self._first_seat)
        lists = folded(" ".join(text for field, text in set_up.typed if field == "npcs"))
        named = tuple(name for name in self._kept.values() if folded(name) in lists)
        return Prepared(self.name, self.starter.rules.kind, replace(set_up, kept_npcs=named))

    def draft(self, key: str = "") -> Draft:
        caller, made = self._gm.caller, self.opening.outcome
        place = (Ref(0, key), self._gm.campaign, caller.channel_id, caller.home_id)
        return Draft(
            *place, self.starter.rules, made.table, {}, frozenset(), (), 0, Delivery(0, 0, {}), False, made.snapshot
        )

    def choose(self, gm: Member, name: str, given: Fields) -> Choice:
        """Make a move in its set-up."""
        draft = self.draft()
        move_type = moves.named(draft, name)
        draft.view().permit(gm.actor, move_type, None)
        move = moves.resolved(self._tx, draft, gm, move_type, given)
        made = self.opening.make(move)
        kept = set_ups.choice(move, given, draft.table, made.table)
        if kept is None or not all(each.npc for each in made.table.cast.values()):
            raise Refusal("A prepared scene holds no players. They join when it starts.")
        # It mustn't edit the campaign's own NPC each time that it starts.
        edited = {each.seat for each in made.changes if isinstance(each, SheetChange)}
        cast = {
            seat: replace(each, character_id=None) if seat in edited else each for seat, each in made.table.cast.items()
        }
        self.opening.change_table(cast=cast)
        self.snapshots.append(made.snapshot)
        return kept

    def _repeat(self, choice: Choice) -> bool:
        before = self.opening.outcome
        try:
            self.opening.change_table(next_seat=max(choice.first_seat, before.table.next_seat))
            self.choose(self._gm, choice.move, choice.fields)
        except (Refusal, *_MALFORMED) as error:
            self.opening.outcome = before
            self._fault(choice.move, error)
            return False
        return True

    def _usable(self, given: Fields) -> tuple[Fields, tuple[Any, Arrangement, Opening]]:
        """The options, less one that is refused, such as a map that has been deleted. Failing that, none."""
        first: Exception | None = None
        for name, kept in [("", given), *((each, _without(given, each)) for each in given), ("options", {})]:
            try:
                opened = self._open(kept)
            except (Refusal, *_MALFORMED) as error:
                first = first or error
                continue
            if first:
                self._fault(name, first)
            return kept, opened
        raise first or AssertionError

    def _open(self, given: Fields) -> tuple[Any, Arrangement, Opening]:
        options = read(self.starter.options_type, given)
        if set_ups.people_in(options) or not given.keys() <= vars(options).keys():
            raise Refusal("It isn't an option that a prepared scene can have.")
        options = replace(options, **self._now)
        arranged = self.starter.arrange(self._tx, self._gm, options)
        opening = Opening(self._tx, self._gm, self.starter.rules, arranged.state, self._rng)
        opening.change_table(next_seat=max(self._first_seat, 1))
        for move in arranged.opening(()):
            opening.make(move)
        self.snapshots = [opening.outcome.snapshot]
        return options, arranged, opening

    def _fault(self, what: str, error: Exception) -> None:
        if not isinstance(error, Refusal) or isinstance(error, moves.UnknownControl):
            error = Refusal("No set-up has such a choice.")
        self.faults.append(Fault(what, error))


def nobody_as_gm(tx: Transaction, campaign_id: int) -> Member:
    """For a replay that no GM has asked for."""
    campaign = Campaign.of(campaign_id, campaigns.by_id(tx, campaign_id))
    return Member(Caller(Person(NOBODY, ""), campaign.guild_id, 0, 0), campaign, True, None)


def _without(given: Fields, name: str) -> Fields:
    return {key: each for key, each in given.items() if key != name}
