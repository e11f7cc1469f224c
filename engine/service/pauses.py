"""Setting a scene aside, secrets and all, so that another can run in its channel."""

from datetime import UTC, datetime

from engine.records import dump_tagged
from engine.refusal import Refusal, Remedy
from engine.scene.seating import Paused
from engine.service import scenes, steps
from engine.service.access import Caller, enter
from engine.service.scenes import Scene
from engine.store import scenes as stored
from engine.store.transaction import Transaction

MAX_PAUSED = 10  # in a channel


def pause(tx: Transaction, caller: Caller) -> Scene:
    scene, member = scenes.visit(tx, caller, scenes.here(tx, caller))
    if scene.table.practice:
        raise Refusal("A practice game can't be paused.", Remedy.END_SCENE)
    if not member.is_gm:
        raise Refusal("Only a GM can pause a scene.", Remedy.FIND_A_GM)
    if len(stored.paused_in(tx, scene.campaign.id, scene.channel_id)) >= MAX_PAUSED:
        raise Refusal(f"A channel can have {MAX_PAUSED} scenes paused. Finish this one, or one of those.")
    return _set(tx, scene.id, None)


def resume(tx: Transaction, caller: Caller, number: int | None) -> Scene:
    """Bring back one of the channel's paused scenes: by default, the last."""
    member = enter(tx, caller)
    if not member.is_gm:
        raise Refusal("Only a GM can resume a scene.", Remedy.FIND_A_GM)
    paused = [each for each in paused_here(tx, caller) if number in (None, each)]
    if not paused:
        raise Refusal(f"{f'Scene {number} is not' if number else 'No scene is'} paused here.")
    steps.require_free_channel(stored.live_in(tx, caller.channel_id))
    return _set(tx, paused[0], caller.channel_id)


def paused_here(tx: Transaction, caller: Caller) -> dict[int, str]:
    """The kind of each, by its number, the last paused first."""
    return {row.id: row.kind for row in stored.paused_in(tx, enter(tx, caller).campaign.id, caller.channel_id)}


def _set(tx: Transaction, scene_id: int, channel_id: int | None) -> Scene:
    wait = {"waiting_since": datetime.now(UTC), "reminded_step": 0}
    stored.update(tx, scene_id, live_channel_id=channel_id, paused=channel_id is None, **wait)
    stored.add_news(tx, scene_id, scenes.fetch(tx, scene_id).step + 1, [dump_tagged(Paused(on=channel_id is None))])
    return scenes.fetch(tx, scene_id)
