"""The least that a kind's player can do. It stands in for any kind that the autopilot has no player for."""

from engine.c22.encounter.moves import EndTurn, LetStand
from engine.cofd.chase.moves import DROP_OUT, Catch, Check, FollowSheets, KeepTerms, MakePay, Suffer
from engine.cofd.chase.state import Role
from engine.kinds import KINDS, PLAYERS


def plainest_move(cue):
    if Catch in cue.decision.moves:
        return Catch(cue.view.state.running(Role.QUARRY)[0])
    moves = (Check(), KeepTerms(), MakePay(), Suffer(DROP_OUT), FollowSheets(), EndTurn(), LetStand())
    return next(each for each in moves if type(each) in cue.decision.moves)


def plug_in(monkeypatch):
    for kind in KINDS.keys() - PLAYERS.keys():
        monkeypatch.setitem(PLAYERS, kind, plainest_move)
