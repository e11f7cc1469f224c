"""Let a pursuit or a battle hold several exchanges, and a side seal all of its actions."""

from functools import partial
from typing import Any

from migrations import stored

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    for scene in stored.each_scene("pursuit"):
        stored.rewrite_scene(scene, snapshot=_list_exchanges)
    for scene in stored.each_scene("battle"):
        subjects = len(scene.snapshot["state"]["holders"]) + 1
        stored.rewrite_scene(scene, snapshot=_battle, checkpoint=partial(_shown_in_any, subjects))
    stored.redraw_live_scenes()


def _list_exchanges(snapshot: Any, segment: int | None = None) -> None:
    state = snapshot["state"]
    state["exchanges"] = []
    if exchange := state.pop("exchange"):
        exchange.update(rolled=exchange.pop("rollers"), segment=segment, opened=state["asked"])
        exchange["claims_shown"] = state["asked"] if exchange["claims"] else 0
        state["exchanges"] = [exchange]
        subject = 0 if segment is None else segment + 1
        snapshot["secrets"] = [[seat, subject, hand] for seat, _, hand in snapshot["secrets"]]
    if state["phase"] == "voided":
        state.update(phase="exchange", voids=[{"segment": segment, "step": state["asked"]}])


def _battle(snapshot: Any) -> None:
    state = snapshot["state"]
    assaults = state["assaults"]
    _list_exchanges(snapshot, assaults[0]["plan"]["target"] if assaults else None)
    for place, bonus in enumerate(state["bonuses"]):
        bonus["earned"] = state["asked"] - place
    if state["choice"] == "seal":
        _share_orders(snapshot)
    elif assaults or state["choice"] in ("action", "bonus"):
        sealed_attacks = state["simultaneous"] and any(not each["chain"] for each in assaults)
        state.update(phase="choosing", choice="action", chooser=state["order"][0], simultaneous=sealed_attacks)


def _share_orders(snapshot: Any) -> None:
    """A side has sealed one action at most."""
    state, sealed = snapshot["state"], snapshot["secrets"]
    state["sealed"] = [seat for seat, *_ in sealed]
    snapshot["secrets"] = [
        [ally, 0, ["Orders", {"sealed": [{"seat": seat, "plan": action["plan"]}]}]]
        for seat, _, (_, action) in sealed
        for team in state["teams"]
        if seat in team
        for ally in team
    ]


def _shown_in_any(subjects: int, checkpoint: Any) -> None:
    """A seat had one secret at a time, so the one that was shown is its secret under whichever subject."""
    checkpoint["shown"] = [[seat, subject] for seat, _ in checkpoint["shown"] for subject in range(subjects)]
