"""The maps of one kind of scene: the ready ones, and those that a campaign keeps."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import field
from typing import Generic, Protocol, TypeVar

from engine.records import dump, load, record
from engine.refusal import Refusal, Remedy
from engine.service.access import Caller, Member, enter, enter_as_gm, require_gm
from engine.service.consent import GIVEN_BEFORE, require_consent
from engine.sheets.editing import digest
from engine.store import maps
from engine.store.transaction import Transaction
from engine.text import find, name_key, tidy, unknown

MAX_KEPT = 20  # of each kind; with five ready ones, they fit one menu

_TASK = "prepare maps"


class Named(Protocol):
    @property
    def name(self) -> str: ...


M = TypeVar("M", bound=Named)


@record
class MapLibrary(Generic[M]):
    kind: str
    map_type: type[M]
    text: Callable[[M], str]  # as it is typed
    ready: Sequence[M]
    to_list: Remedy
    to_make_room: Remedy
    short_names: Mapping[str, M] = field(default_factory=dict)

    def available(self, tx: Transaction, caller: Caller) -> list[M]:
        return self._available(tx, enter(tx, caller))

    def to_edit(self, tx: Transaction, caller: Caller, name: str | None) -> M | None:
        member = require_gm(tx, caller, _TASK)
        return None if name is None else self.find(tx, member, name)

    def stamped(self, tx: Transaction, caller: Caller, stamp: str) -> M:
        """The kept map that has this stamp."""
        for each in self._kept(tx, require_gm(tx, caller, _TASK)):
            if self.stamp(each) == stamp:
                return each
        raise Refusal("That map has been changed or deleted since this card was shown.", self.to_list)

    def save(self, tx: Transaction, caller: Caller, new: M, opened: str = "") -> M:
        return self.keep(tx, enter_as_gm(tx, caller, _TASK), new, opened)

    def delete(self, tx: Transaction, caller: Caller, name: str) -> M:
        member = enter_as_gm(tx, caller, _TASK)
        found = self.find(tx, member, name)
        if found in self.ready:
            raise Refusal(f"{found.name} is a ready map, and can't be deleted.")
        maps.delete(tx, member.campaign.id, self.kind, found.name)
        return found

    def find(self, tx: Transaction, member: Member, name: str) -> M:
        choices = {each.name: each for each in self._available(tx, member)}
        every = {**self.short_names, **choices}
        if found := find(name, every):
            return every[found]
        raise unknown(tidy(name), "a map here", choices, self.to_list)

    def stamp(self, opened: M | None) -> str:
        """A digest of the map that a form starts from, which its user has then seen."""
        return digest(dump(opened)) if opened else ""

    def require_room(self, kept: Sequence[M], new: Sequence[M]) -> None:
        ready = {name_key(each.name) for each in self.ready}
        if clash := next((each for each in new if name_key(each.name) in ready), None):
            raise Refusal(f"{clash.name} is a ready map. Give yours another name.")
        if len({name_key(each.name) for each in (*kept, *new)}) > MAX_KEPT:
            raise Refusal(f"A campaign can keep at most {MAX_KEPT} maps.", self.to_make_room)

    def keep(self, tx: Transaction, member: Member, new: M, opened: str = "") -> M:
        """Save a map. It asks before replacing one, unless that has the stamp of the one `opened`."""
        if member.caller.consent == GIVEN_BEFORE:
            return new  # it was kept then, and may have been changed since
        if not member.is_gm:
            raise Refusal("Only a GM can keep a map in the campaign. Type it again without a name.")
        kept = self._kept(tx, member)
        self.require_room(kept, [new])
        for old in kept:
            if name_key(old.name) == name_key(new.name) and old != new and self.stamp(old) != opened:
                require_consent(member.caller, f"Replace the kept map {old.name}?", self.text(old))
        maps.save(tx, member.campaign.id, self.kind, new.name, dump(new))
        return new

    def _kept(self, tx: Transaction, member: Member) -> list[M]:
        return [load(self.map_type, data) for data in maps.in_campaign(tx, member.campaign.id, self.kind)]

    def _available(self, tx: Transaction, member: Member) -> list[M]:
        """A campaign's own maps are for its GMs' eyes only."""
        return [*(self._kept(tx, member) if member.is_gm else ()), *self.ready]
