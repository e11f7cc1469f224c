"""A GM's prepared scenes: making, changing, starting and deleting them. Only GMs learn of them."""

from dataclasses import replace
from random import Random
from typing import Any

from engine.campaign.prepared import Prepared, SetUp, require_room
from engine.records import dump, load, record
from engine.ref import Ref
from engine.refusal import Refusal, Remedy
from engine.service import autopilot, opening, scenes, set_ups
from engine.service.access import Caller, Member, Person, enter, enter_as_gm, require_gm
from engine.service.consent import require_consent
from engine.service.fields import Fields
from engine.service.replay import Draft, Replay, nobody_as_gm
from engine.service.scenes import NoSuchScene, Scene
from engine.service.starting import Starter
from engine.store import prepared as stored
from engine.store.transaction import AnyRow, Transaction
from engine.text import clean, find, listed, name_key, quoted, tidy, unknown

_TASK = "prepare scenes"


@record
class Opened:
    prepared: Prepared
    draft: Draft
    left_out: tuple[str, ...]


def is_draft(which: Ref) -> bool:
    return which.id == 0


def in_campaign(tx: Transaction, campaign_id: int) -> tuple[Prepared, ...]:
    return tuple(map(_loaded, stored.in_campaign(tx, campaign_id)))


def available(tx: Transaction, caller: Caller) -> tuple[Prepared, ...]:
    member = require_gm(tx, caller, "see its prepared scenes")
    return in_campaign(tx, member.campaign.id) if member.is_gm else ()


def names(tx: Transaction, caller: Caller) -> list[str]:
    member = enter(tx, caller)
    return [row.name for row in stored.in_campaign(tx, member.campaign.id)] if member.is_gm else []


def kind_of(tx: Transaction, caller: Caller, name: str) -> str:
    return str(_named(tx, enter_as_gm(tx, caller, "start a scene"), name).kind)


def create(tx: Transaction, caller: Caller, starter: Starter[Any], options: Any, name: str) -> Opened:
    """Keep a start command's options, in place of starting the scene."""
    gm, name = enter_as_gm(tx, caller, _TASK), clean(name, "A prepared scene's name")
    if people := set_ups.people_in(options):
        raise Refusal(f"A prepared scene holds no players. Leave out {listed(people)}, and name them when it starts.")
    if options.autopilot:
        autopilot.require_player(starter.rules.kind)
    replay = Replay(tx, gm, Prepared(name, starter.rules.kind, set_ups.of_options(options)), Random())
    if replay.faults:
        raise replay.faults[0].refusal
    return _keep(tx, gm, replay)


def save_scene(tx: Transaction, caller: Caller, name: str) -> Opened:
    """Keep the set-up of the channel's latest scene."""
    gm, name = enter_as_gm(tx, caller, _TASK), clean(name, "A prepared scene's name")
    scene = scenes.fetch(tx, scenes.latest_here(tx, caller))
    if scene.campaign.id != gm.campaign.id or (set_up := set_ups.of_scene(tx, scene.id)) is None:
        raise Refusal("The set-up of this scene is no longer on record.", Remedy.PREPARE_SCENE)
    set_up.require_fit()
    return _keep(tx, gm, Replay(tx, gm, Prepared(name, scene.rules.kind, set_up), Random()))


def show(tx: Transaction, caller: Caller, name: str) -> Opened:
    gm = enter_as_gm(tx, caller, _TASK)
    row = _named(tx, gm, name)
    return _opened(Replay(tx, gm, _loaded(row), Random()), row.key)


def visit(tx: Transaction, caller: Caller, which: Ref) -> tuple[Scene, Member]:
    gm, row = _clicked(tx, caller, which)
    return Replay(tx, gm, _loaded(row), Random()).draft(row.key), gm


def change(tx: Transaction, caller: Caller, which: Ref, move: str, given: Fields) -> Opened:
    """Make a move in a prepared scene's set-up. What its card showed as left out then goes for good."""
    gm, row = _clicked(tx, caller, which)
    replay = Replay(tx, gm, _loaded(row), Random())
    replay.choices.append(replay.choose(gm, move, given))
    return _opened(replay, _store(tx, gm, replay.prepared, row.key))


def undo(tx: Transaction, caller: Caller, which: Ref) -> Opened:
    gm, row = _clicked(tx, caller, which)
    was = _loaded(row)
    if not was.set_up.choices:
        raise Refusal("There is nothing more to undo in this prepared scene.")
    require_consent(caller, "Undo the last change?", was.set_up.choices[-1].text)
    replay = Replay(tx, gm, replace(was, set_up=replace(was.set_up, choices=was.set_up.choices[:-1])), Random())
    return _opened(replay, _store(tx, gm, replay.prepared, row.key))


def delete(tx: Transaction, caller: Caller, name: str) -> Prepared:
    gm = enter_as_gm(tx, caller, _TASK)
    found = _loaded(_named(tx, gm, name))
    require_consent(caller, f"Delete the prepared {found.kind} {found.name}?", found.text)
    stored.delete(tx, gm.campaign.id, found.name)
    return found


def start(
    tx: Transaction,
    caller: Caller,
    name: str,
    player: Person | None,
    party: bool | None,
    flown: bool | None,
    rng: Random,
) -> Scene:
    """`party` and `flown` are None to have them as they were prepared."""
    gm = enter_as_gm(tx, caller, "start a scene")
    found = _loaded(_named(tx, gm, name))
    opening.require_room(tx, gm)
    now = {"player": player, "party": party, "autopilot": flown}
    replay = Replay(tx, gm, found, rng, **{option: each for option, each in now.items() if each is not None})
    if left_out := _left_out(replay):
        require_consent(caller, f"Start {found.name} without these?", "\n".join(left_out))
    return replay.starter.complete(tx, replay.opening, replay.options, replay.arranged, replay.prepared.set_up)


def require_playable(tx: Transaction, campaign_id: int, scene: Prepared) -> None:
    """Refuse it if any of its choices would be refused as typed input."""
    if faults := Replay(tx, nobody_as_gm(tx, campaign_id), scene, Random()).faults:
        raise faults[0].located.at(f"Prepared scene {quoted(scene.name)}")


def _keep(tx: Transaction, gm: Member, replay: Replay) -> Opened:
    new, held = replay.prepared, in_campaign(tx, gm.campaign.id)
    old = next((each for each in held if name_key(each.name) == name_key(new.name)), None)
    require_room(len(held) + (old is None))
    if old and old != new:
        require_consent(gm.caller, f"Replace the prepared {old.kind} {old.name}?", old.text)
    return _opened(replay, _store(tx, gm, new, None))


def _store(tx: Transaction, gm: Member, new: Prepared, key: str | None) -> str:
    new.set_up.require_fit()
    return stored.save(tx, gm.campaign.id, new.name, new.kind, dump(new.set_up), key)


def _opened(replay: Replay, key: str) -> Opened:
    return Opened(replay.prepared, replay.draft(key), _left_out(replay))


def _left_out(replay: Replay) -> tuple[str, ...]:
    lost = (f"The sheet of {each}, who is no longer one of your NPCs." for each in replay.lost_npcs)
    return (*(str(each.located) for each in replay.faults), *lost)


def _named(tx: Transaction, gm: Member, name: str) -> AnyRow:
    rows = {row.name: row for row in stored.in_campaign(tx, gm.campaign.id)}
    if found := find(name, rows):
        return rows[found]
    raise unknown(tidy(name), "a prepared scene", rows, Remedy.LIST_PREPARED if rows else Remedy.PREPARE_SCENE)


def _clicked(tx: Transaction, caller: Caller, which: Ref) -> tuple[Member, AnyRow]:
    gm = enter_as_gm(tx, caller, _TASK)
    if (row := stored.by_key(tx, gm.campaign.id, which.key)) is None:
        raise NoSuchScene("That prepared scene has been replaced or deleted.", Remedy.LIST_PREPARED)
    return gm, row


def _loaded(row: AnyRow) -> Prepared:
    return Prepared(row.name, row.kind, load(SetUp, row.set_up))
