"""What the contract allows any kind of scene, shown on a toy one."""

from dataclasses import replace
from random import Random

import pytest

from engine.armournaut.sheet import ARMOURNAUT
from engine.campaign.house_rules import HouseRules
from engine.records import record
from engine.refusal import Refusal
from engine.scene.moves import Leave
from engine.scene.names import Name
from engine.scene.rules import Rules, Snapshot
from engine.scene.secrets import GMS, SecretId
from engine.scene.table import Actor, Persona, Table
from engine.scene.view import ANY, Decision, SeveralOpen, waiting_text


@record
class Boxes:
    open: tuple[int, ...] = (1, 2)


@record
class Hide:
    word: str


class BoxRules(Rules):
    kind, game, state_type, record_types = "boxes", ARMOURNAUT, Boxes, (Hide,)

    def handlers(self):
        def hide(state, move, play):
            play.secrets[SecretId(play.seats[0] if play.seats else GMS, play.subject)] = move
            return Boxes(tuple(each for each in state.open if each != play.subject))

        return {Hide: hide, Leave: lambda state, *_: state}

    def decisions(self, state, table):
        return [Decision("hide", (Hide,), 1, (1,), gm=True, awaited=True, subject=box) for box in state.open]


RULES, KESS, GM = BoxRules(), Actor(7), Actor(8, is_gm=True)
TABLE = Table({1: Persona(Name("Kess", 7), 7)}, {}, HouseRules(), 8)


def hide(snapshot, actor, box, word, table=TABLE):
    asked = RULES.view(Snapshot(Boxes()), TABLE).decision(Hide, box).id
    return RULES.apply(snapshot, table, actor, Hide(word), Random(0), asked).snapshot


def test_decisions_of_one_type_are_taken_in_any_order_and_once_each():
    second = hide(Snapshot(Boxes()), KESS, 2, "b")
    with pytest.raises(Refusal):
        hide(second, KESS, 2, "again")
    both = hide(second, KESS, 1, "a")
    assert RULES.restore(RULES.save(both), both.step).secrets == {(1, 1): Hide("a"), (1, 2): Hide("b")}


def test_a_secret_of_the_gms_is_in_no_seats_view():
    snapshot = hide(Snapshot(Boxes()), GM, 1, "a")
    public = RULES.view(snapshot, TABLE)
    assert [snapshot.seen_from(seats, public).secrets for seats in ([1], [GMS])] == [{}, {(GMS, 1): Hide("a")}]


def test_a_paused_scene_awaits_nobody_and_takes_no_move():
    paused = replace(TABLE, paused=True)
    view = RULES.view(Snapshot(Boxes()), paused)
    assert not view.finished and not any(map(view.awaited_users, view.decisions))
    with pytest.raises(Refusal, match="paused"):
        hide(Snapshot(Boxes()), KESS, 1, "a", paused)


def test_a_control_for_any_subject_takes_the_one_that_is_left_and_never_guesses():
    asked = RULES.view(Snapshot(Boxes()), TABLE).decision(Hide, ANY).id
    with pytest.raises(SeveralOpen):
        RULES.apply(Snapshot(Boxes()), TABLE, KESS, Hide("a"), Random(0), asked)
    one_left = hide(Snapshot(Boxes()), KESS, 1, "a")
    assert RULES.apply(one_left, TABLE, KESS, Hide("b"), Random(0), asked).snapshot.secrets[1, 2] == Hide("b")
    with pytest.raises(Refusal, match="moment has passed"):
        RULES.apply(one_left, TABLE, KESS, Hide("b"), Random(0), asked._replace(step=0))


def test_someone_who_is_awaited_several_times_for_one_thing_is_told_of_it_once():
    view = RULES.view(Snapshot(Boxes()), TABLE)
    assert (view.tasks_of(7), waiting_text(view.decisions, TABLE).count("hide")) == (("hide",), 1)
