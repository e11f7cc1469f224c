"""Forgetting a user everywhere. What was theirs alone is deleted, and what they shared loses their name."""

import logging
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from random import Random

from engine.records import dump, dump_tagged, load_tagged
from engine.refusal import Refusal
from engine.scene.moves import Leave
from engine.scene.names import LoadedProse, Name
from engine.scene.seating import free_name
from engine.scene.table import NOBODY, Actor
from engine.service import prepared, scenes, steps
from engine.service.access import Caller
from engine.service.anonymity import Eraser, found_in, without_user
from engine.service.replay import Replay, nobody_as_gm
from engine.service.scenes import Scene
from engine.store import campaigns, erasure
from engine.store import prepared as stored_prepared
from engine.store import scenes as stored
from engine.store.transaction import Transaction
from engine.text import NAME_LIMIT, tidy

log = logging.getLogger(__name__)

_SCENES_SEARCHED, _SCENES_CHANGED = 50, 3  # in one transaction, so that a long history holds up nobody's move


def begin(tx: Transaction, caller: Caller) -> None:
    """Record that the caller is to be forgotten. `forget_some` does it, in whichever process gets there first."""
    erasure.note(tx, caller.person.id, 0, {})


def forget_some(tx: Transaction, rng: Random) -> bool:
    """Go a little further with forgetting a user. False if nobody is being forgotten."""
    if (owed := erasure.unfinished(tx)) is None:
        return False
    user_id, met = owed.user_id, owed.names
    page = erasure.scenes_after(tx, user_id, owed.after_scene_id, _SCENES_SEARCHED)
    # At the end come any that they have been seated in meanwhile.
    theirs = [scene_id for scene_id, involved in page if involved] if page else erasure.seated_in(tx, user_id)
    for scene_id in theirs[:_SCENES_CHANGED]:
        scene = scenes.find(tx, scene_id)  # there is none if its campaign is being deleted
        if scene is None or (scene.table.practice and scene.table.gm_user_id == user_id):
            erasure.delete_scene(tx, scene_id)
        else:
            campaign = str(scene.campaign.id)
            met[campaign] = sorted({*met.get(campaign, ()), *_from_scene(tx, scene, user_id, rng)})
    if page:
        erasure.note(tx, user_id, theirs[_SCENES_CHANGED - 1] if len(theirs) > _SCENES_CHANGED else page[-1].id, met)
    elif not theirs:
        for campaign_id in erasure.campaign_ids(tx, user_id):
            former = (Name(each, user_id) for each in met.get(str(campaign_id), ()))
            eraser = Eraser(user_id, [*former, *_names_of(tx, campaign_id)])
            erasure.delete_member(tx, campaign_id, user_id)
            erasure.rewrite_reasons(tx, campaign_id, eraser.words, eraser.prose)
            erasure.rewrite_notes(tx, campaign_id, eraser.words, eraser.prose)
            _from_prepared(tx, campaign_id, eraser)
        erasure.delete_user(tx, user_id)
        log.info("A user has been forgotten, as they asked")
    return True


def _names_of(tx: Transaction, campaign_id: int) -> list[Name]:
    return [Name(*row) for row in erasure.names(tx, campaign_id)]


def _from_prepared(tx: Transaction, campaign_id: int, eraser: Eraser) -> None:
    """Erase their names from prepared scenes' own names, and from the text that becomes prose once it is played."""
    held = prepared.in_campaign(tx, campaign_id)
    names = [each.name for each in held]
    for was in held:
        set_up, name = was.set_up, eraser.prose(was.name)
        if any(eraser.prose(text) != text for _, text in set_up.typed):
            replay = Replay(tx, nobody_as_gm(tx, campaign_id), was, Random())
            rules = replay.starter.rules
            loaded = tuple(rules.restore(rules.save(each), each.step) for each in replay.snapshots)
            set_up = set_up.rewritten(partial(_erased, eraser, {*found_in(loaded, LoadedProse)}))
        if name != was.name:
            names.append(name := free_name(name[:NAME_LIMIT], names))
        if (name, set_up) != (was.name, was.set_up):
            stored_prepared.delete(tx, campaign_id, was.name)
            stored_prepared.save(tx, campaign_id, name, was.kind, dump(set_up))


def _erased(eraser: Eraser, prose: Collection[str], text: str) -> str:
    return eraser.prose(text) if any(each in tidy(text) and eraser.prose(each) != each for each in prose) else text


def _from_scene(tx: Transaction, scene: Scene, user_id: int, rng: Random) -> set[str]:
    """Take the user out of a scene, and return the names that were theirs alone there."""
    names = [each.name for each in scene.table.cast.values()]
    if not scene.view().finished:
        _withdraw(tx, scene, user_id, rng)
        stored.mark_changed(tx, [scene.id])
    return _anonymise(tx, scenes.fetch(tx, scene.id), user_id, names)


def _withdraw(tx: Transaction, scene: Scene, user_id: int, rng: Random) -> None:
    """Take them out by the scene's own rules for leaving, which drop a seat's secrets unseen."""
    with suppress(Refusal):  # they may have no seat, or none that is still in play
        scene = steps.impose(tx, scene, Actor(user_id), Leave(), rng)
    if scene.table.gm_user_id == user_id and not scene.view().finished:
        running_npcs = (each.user_id for each in scene.table.cast.values() if each.npc)
        heirs = (*running_npcs, *campaigns.gm_ids(tx, scene.campaign.id))
        if heir := next((each for each in heirs if each not in (user_id, NOBODY)), None):
            stored.update(tx, scene.id, gm_user_id=heir)
        else:
            steps.end(tx, scene, rng)


def _anonymise(tx: Transaction, scene: Scene, user_id: int, seated: list[Name]) -> set[str]:
    rules, snapshot = scene.rules, scene.snapshot
    entries = stored.journal_after(tx, scene.id, 0)
    journal = {row["step"]: tuple(load_tagged(rules.records, each) for each in row["events"]) for row in entries}
    eraser = Eraser(user_id, [*seated, *found_in((snapshot.state, journal), Name), *_names_of(tx, scene.campaign.id)])
    for row in entries:
        if (erased := [*map(dump_tagged, eraser.record(journal[row["step"]]))]) != row["events"]:
            erasure.rewrite_journal(tx, scene.id, row["step"], erased)
    stored.update(
        tx,
        scene.id,
        snapshot=rules.save(replace(snapshot, state=eraser.record(snapshot.state))),
        gm_user_id=NOBODY if scene.table.gm_user_id == user_id else scene.table.gm_user_id,
        join_requests=[dump(each) for each in scene.table.requests if each.user_id != user_id] or None,
        late=None,
        set_up=None,
        delivery=without_user(scene.delivery.details, user_id),
    )
    erasure.delete_traces(tx, scene.id, user_id)
    return eraser.words
