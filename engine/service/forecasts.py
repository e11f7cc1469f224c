"""A battle's forecast, which is kept with its set-up but is no step of it."""

from dataclasses import replace

from engine.armournaut.autopilot import forecast
from engine.armournaut.battle.state import Battle, Forecast
from engine.service import scenes
from engine.service.scenes import Scene
from engine.store import scenes as stored
from engine.store.transaction import Transaction


def wanted(scene: Scene) -> int | None:
    """The basis of the forecast that a scene lacks, if it lacks one."""
    state = scene.snapshot.state
    basis = forecast.basis(state, scene.table) if isinstance(state, Battle) else None
    return None if basis is None or (state.forecast and state.forecast.basis == basis) else basis


def save(tx: Transaction, scene_id: int, made: Forecast) -> None:
    """Keep a forecast, unless the set-up has changed since it was begun."""
    scene = scenes.find(tx, scene_id)
    if scene and wanted(scene) == made.basis:
        snapshot = replace(scene.snapshot, state=replace(scene.snapshot.state, forecast=made))
        stored.update(tx, scene_id, snapshot=scene.rules.save(snapshot))
        stored.mark_changed(tx, [scene_id])
