"""The maps of one kind of scene: the ready ones, and those that a campaign keeps."""

from collections.abc import Mapping, Sequence
from dataclasses import field
from typing import Generic, Protocol, TypeVar

from sqlalchemy import Connection

from engine.records import dump, load, record
from engine.refusal import Refusal, Remedy
from engine.service.access import Caller, Member, enter, enter_as_gm
from engine.store import maps
from engine.text import name_key, tidy, unknown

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
    ready: Sequence[M]
    to_list: Remedy
    to_make_room: Remedy
    short_names: Mapping[str, M] = field(default_factory=dict)

    def available(self, conn: Connection, caller: Caller) -> list[M]:
        return self._available(conn, enter(conn, caller))

    def to_edit(self, conn: Connection, caller: Caller, name: str | None) -> M | None:
        member = enter_as_gm(conn, caller, _TASK)
        return None if name is None else self.find(conn, member, name)

    def save(self, conn: Connection, caller: Caller, new: M) -> M:
        return self.keep(conn, enter_as_gm(conn, caller, _TASK), new)

    def delete(self, conn: Connection, caller: Caller, name: str) -> M:
        member = enter_as_gm(conn, caller, _TASK)
        found = self.find(conn, member, name)
        if found in self.ready:
            raise Refusal(f"{found.name} is a ready map, and can't be deleted.")
        maps.delete(conn, member.campaign.id, self.kind, found.name)
        return found

    def find(self, conn: Connection, member: Member, name: str) -> M:
        choices = {each.name: each for each in self._available(conn, member)}
        for known, found in (*choices.items(), *self.short_names.items()):
            if name_key(known) == name_key(name):
                return found
        raise unknown(tidy(name), "a map here", choices, self.to_list)

    def keep(self, conn: Connection, member: Member, new: M) -> M:
        key = name_key(new.name)
        if any(key == name_key(each.name) for each in self.ready):
            raise Refusal(f"{new.name} is a ready map. Give yours another name.")
        if len({key, *(name_key(each.name) for each in self._kept(conn, member))}) > MAX_KEPT:
            raise Refusal(f"A campaign can keep at most {MAX_KEPT} maps.", self.to_make_room)
        maps.save(conn, member.campaign.id, self.kind, new.name, dump(new))
        return new

    def _kept(self, conn: Connection, member: Member) -> list[M]:
        return [load(self.map_type, data) for data in maps.in_campaign(conn, member.campaign.id, self.kind)]

    def _available(self, conn: Connection, member: Member) -> list[M]:
        """A campaign's own maps are for its GMs' eyes only."""
        return [*(self._kept(conn, member) if member.is_gm else ()), *self.ready]
