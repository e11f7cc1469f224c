"""Every name and field that is stored is listed in stored_names/, so that a rename can't go unnoticed.

A line that is added there is safe if its field has a default. One that goes or changes needs a migration. To write
the lists again: python -m tests.engine.scene.test_stored_names
"""

from dataclasses import MISSING, FrozenInstanceError, fields, is_dataclass
from enum import Enum
from pathlib import Path
from typing import get_args, get_type_hints

import pytest

from engine.armournaut.pursuit.state import Pursuit
from engine.campaign.house_rules import HouseRules
from engine.kinds import KINDS
from engine.scene.checkpoint import Checkpoint
from engine.scene.rules import Snapshot
from engine.scene.table import JoinRequest, Lateness

LISTS = Path(__file__).with_name("stored_names")
ROOTS = {
    "campaign": (HouseRules, Checkpoint, JoinRequest, Lateness),
    **{kind: (rules.state_type, rules.game.sheet_type, *rules.record_types) for kind, rules in KINDS.items()},
}


def described(hint):
    """The type without the modules of its parts, which can move freely."""
    name = getattr(hint, "__name__", "Union" if get_args(hint) else "..." if hint is ... else str(hint))
    parts = ", ".join(map(described, get_args(hint)))
    return f"{name.replace('Optional', 'Union')}[{parts}]" if parts else name


def lines_of(hint, seen):
    if is_dataclass(hint) and hint not in seen:
        seen.add(hint)
        hints = get_type_hints(hint)
        yield hint.__name__
        for each in fields(hint):
            optional = "?" * (each.default is not MISSING or each.default_factory is not MISSING)
            yield f"{hint.__name__}.{each.name}{optional}: {described(hints[each.name])}"
            yield from lines_of(hints[each.name], seen)
    elif isinstance(hint, type) and issubclass(hint, Enum):
        yield from (f"{hint.__name__} = {each.value!r}" for each in hint)
    for part in get_args(hint):
        yield from lines_of(part, seen)


def listing(name):
    seen = set()
    return "".join(f"{line}\n" for line in sorted({line for root in ROOTS[name] for line in lines_of(root, seen)}))


@pytest.mark.parametrize("name", ROOTS)
def test_what_is_stored_is_what_is_listed(name):
    assert listing(name) == (LISTS / f"{name}.txt").read_text("utf-8")


def test_a_snapshot_of_another_format_is_refused():
    saved = KINDS["pursuit"].save(Snapshot(Pursuit(score=(2, 1))))
    assert KINDS["pursuit"].restore(saved, 1).state.score == (2, 1)
    with pytest.raises(ValueError, match="format 99"):
        KINDS["pursuit"].restore(saved | {"format": 99}, 1)


@pytest.mark.parametrize("within", [lambda state: state, lambda state: state["recap"]])
def test_a_field_that_is_unknown_is_refused(within):
    saved = KINDS["pursuit"].save(Snapshot(Pursuit()))
    within(saved["state"])["points"] = [2, 1]
    with pytest.raises(ValueError, match="points"):
        KINDS["pursuit"].restore(saved, 1)


def test_a_record_cant_be_changed():
    with pytest.raises(FrozenInstanceError):
        Pursuit().score = (3, 0)


if __name__ == "__main__":
    for name in ROOTS:
        (LISTS / f"{name}.txt").write_text(listing(name), "utf-8")
