"""Which of a scene's news is a result, and whom it concerns. Nothing here does I/O."""

from collections.abc import Sequence

from bot.delivery.views import cards_of
from engine.scene.names import Name
from engine.scene.seating import RanOutOfTime, Seated, SeatingEvent, TurnedAway
from engine.service.anonymity import found_in
from engine.service.scenes import Scene

_TOLD_IN_ANY_SCENE = (RanOutOfTime, Seated)


def any_in(scene: Scene, news: Sequence[object]) -> bool:
    asides = cards_of(scene).asides
    return not all(isinstance(each, (SeatingEvent, *asides)) for each in news)


def concerned(scene: Scene, news: Sequence[object]) -> set[int]:
    """The users who have won or lost by it, or whose place in the scene it settles."""
    telling = (*cards_of(scene).verdicts, *_TOLD_IN_ANY_SCENE)
    named = {*found_in(tuple(each for each in news if isinstance(each, telling)), Name)}
    seated = {each.user_id for each in scene.table.cast.values() if each.name in named and not each.autopilot}
    return seated | {each.name.owner for each in news if isinstance(each, TurnedAway) and each.name.owner}
