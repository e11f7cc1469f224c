"""Showing someone what their request would replace or remove, before it does."""

from engine.armournaut.battle.maps import BattleMap
from engine.c22.encounter.maps import EncounterMap
from engine.refusal import Refusal
from engine.service.access import Caller
from engine.sheets.editing import digest

GIVEN_BEFORE = "given"  # the consent of a GM whose choices are being made again


class ConsentNeeded(Refusal):
    """The same request goes through if its caller has `token` as their consent, and the losses are still the same."""

    def __init__(self, question: str, losses: str, token: str) -> None:
        super().__init__(question)
        self.losses = losses
        self.token = token


class MapUnseen(ConsentNeeded):
    def __init__(self, shown: BattleMap | EncounterMap) -> None:
        super().__init__(f"Use the map {shown.name}?", "", "seen")
        self.map = shown


def require_seen(caller: Caller, typed: BattleMap | EncounterMap) -> None:
    """Have a typed map shown before it is used. Any consent will do, as this is the first to be asked for."""
    if not caller.consent:
        raise MapUnseen(typed)


def require_consent(caller: Caller, question: str, losses: str) -> None:
    if caller.consent != (token := digest([question, losses])):
        raise ConsentNeeded(question, losses, token)
