"""The rules of a pursuit."""

from dataclasses import replace
from itertools import takewhile
from typing import get_args

from engine.armournaut import open_exchanges, teams
from engine.armournaut.contest import Hazard, Phase, Roll
from engine.armournaut.dice import Roller, roll_openly
from engine.armournaut.exchange import Verdict
from engine.armournaut.pursuit import attempts
from engine.armournaut.pursuit.state import (
    CALL_WORTH,
    CLAIM_WORTH,
    MAX_OWED,
    PURSUED,
    PURSUER,
    ROUNDS_TO_WIN,
    AskEnding,
    DenyTest,
    Ending,
    EndingAsked,
    GrantTest,
    OpenTest,
    OpenTested,
    PickSkill,
    Pursuit,
    PursuitEnded,
    PursuitEvent,
    RoundLost,
    RoundScored,
    ScoreSet,
    SetScore,
    SetSkills,
    SkillPicked,
    SkillsSet,
    TakeRound,
)
from engine.armournaut.rules import CONTEST_RECORDS, ContestRules, close, enter, forgo, next_period, without_user
from engine.armournaut.sides import Pair, Side, higher, with_side
from engine.armournaut.skills import Skill
from engine.refusal import Refusal, Remedy, within
from engine.scene.moves import End
from engine.scene.names import Name
from engine.scene.rules import Handlers
from engine.scene.table import Persona, Play, Table
from engine.scene.view import Decision

STAND_INS = ("Fugitive", "Hunter")


class PursuitRules(ContestRules[Pursuit]):
    kind = "pursuit"
    state_type = Pursuit
    record_types = (*CONTEST_RECORDS, *get_args(PursuitEvent))
    period_name = "round"
    hazard_name = "obstacle"

    def handlers(self) -> Handlers[Pursuit]:
        return {
            **super().handlers(),
            Roll: _roll,
            PickSkill: _pick_skill,
            TakeRound: _take_round,
            SetSkills: _set_skills,
            SetScore: _set_score,
            OpenTest: _open_test,
            AskEnding: _ask_ending,
            GrantTest: _grant_test,
            DenyTest: _deny_test,
        }

    def decisions(self, state: Pursuit, table: Table) -> list[Decision]:
        playing = state.phase not in (Phase.SETUP, Phase.OVER) and not state.short_handed
        return super().decisions(state, table) + (attempts.decisions(state, table) if playing else [])

    def lose_seats(self, state: Pursuit, seats: tuple[int, ...], play: Play) -> Pursuit:
        return attempts.deny(state, play, withdrawn=True) if state.attempt and state.attempt.seat in seats else state

    def own_decisions(self, state: Pursuit, table: Table) -> list[Decision]:
        roller = state.teams[PURSUED][:1]
        decisions = [Decision("roll", (Roll, PickSkill), state.asked, roller, awaited=True)]
        if waiting := state.teams[PURSUED][1:] + state.teams[PURSUER][1:]:
            rolling = (*roller, state.teams[PURSUER][0])
            decisions.append(Decision("take the round", (TakeRound,), state.asked, waiting, done=rolling))
        return decisions

    def gm_moves(self, state: Pursuit) -> tuple[type, ...]:
        if state.phase is Phase.SETUP or state.short_handed:
            return (SetSkills,)
        return (SetSkills, SetScore, OpenTest)

    def begin(self, state: Pursuit, play: Play) -> Pursuit:
        if not state.seats:
            raise Refusal("Nobody has joined yet. Someone must join a side first.")
        for side in Side:
            if not state.teams[side]:
                state = teams.seat(state, side, [Persona(Name(STAND_INS[side]), play.actor.user_id, npc=True)], play)
        return state

    def settle(
        self, state: Pursuit, _: int | None, winner: Side | None, verdict: Verdict | None, play: Play
    ) -> Pursuit:
        won = forfeited = 0
        if winner is not None:
            won = CALL_WORTH if verdict and verdict.caller is not None else CLAIM_WORTH
            forfeited = min(won, state.owed[winner])
            score = min(ROUNDS_TO_WIN, state.score[winner] + won - forfeited)
            state = replace(
                state,
                score=with_side(state.score, winner, score),
                owed=with_side(state.owed, winner, state.owed[winner] - forfeited),
            )
        play.tell(
            RoundScored(
                state.period,
                None if winner is None else state.side_name(play.table, winner),
                won,
                forfeited,
                state.score,
            )
        )
        if ROUNDS_TO_WIN in state.score:
            return _finish_on_score(state, play)
        # Whoever is first only because the roller has left keeps their place.
        gone_by = state.contenders or _contended(state).contenders
        left, right = (_to_the_back(team, gone_by) for team in state.teams)
        return next_period(replace(state, teams=(left, right), picked=None, contenders=(), skipped=()), play)

    def replay(self, state: Pursuit, _: int | None, play: Play) -> Pursuit:
        """Whoever was skipped gives way to the next in line."""
        left, right = (_to_the_back(team, tuple(takewhile(state.skipped.__contains__, team))) for team in state.teams)
        picked = state.picked if left[0] == state.teams[PURSUED][0] else None
        return enter(replace(state, teams=(left, right), picked=picked, contenders=()), Phase.READY, play)

    def skip_choices(self, state: Pursuit, seats: tuple[int, ...], play: Play) -> Pursuit:
        """The next in line rolls. With nobody in line, the GM says what becomes of the round."""
        state = without_user(state, seats[0], play.table)
        return forgo(_contended(state), play) if state.all_skipped(PURSUED) else self.replay(state, None, play)

    def tester(self, state: Pursuit, table: Table, hazard: Hazard) -> Roller:
        """Taking the round is no way to face an obstacle in place of whoever it was put to."""
        team = state.teams[hazard.against]
        return state.roller(table, next((seat for seat in team if seat == hazard.put_to), team[0]), hazard.skill)

    def suffer(self, state: Pursuit, hazard: Hazard, play: Play) -> Pursuit:
        side = hazard.against
        owes = state.score[side] == 0
        if owes:
            state = replace(state, owed=with_side(state.owed, side, state.owed[side] + 1))
        else:
            state = replace(state, score=with_side(state.score, side, state.score[side] - 1))
        play.tell(RoundLost(state.side_name(play.table, side), owes, state.score))
        return state

    def end(self, state: Pursuit, move: End, play: Play) -> Pursuit:
        if move.how not in (None, *Ending):
            raise Refusal("That isn't a way to end a pursuit. Choose one from the list.", Remedy.GM_TOOLS)
        return _finish(state, Ending(move.how or Ending.CALLED_OFF), play, declared=True)


def _roll(state: Pursuit, _: Roll, play: Play) -> Pursuit:
    state = enter(_contended(state), Phase.EXCHANGE, play)
    return open_exchanges.throw(state, None, state.rollers(play.table), PURSUER, play)


def _contended(state: Pursuit) -> Pursuit:
    return replace(state, contenders=tuple(team[0] for team in state.teams))


def _to_the_back(team: tuple[int, ...], seats: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(team, key=seats.__contains__))


def _pick_skill(state: Pursuit, move: PickSkill, play: Play) -> Pursuit:
    def test(skill: Skill) -> Pair[Skill]:
        own, other = state.rollers(play.table, skill)
        return own.skill, other.skill

    if state.gm_set_the_test and move.skill is not (state.picked or state.skill):
        set_aside = None if move.skill is state.skill else test(state.skill)
        play.tell(SkillPicked(play.table.name(play.seats[0]), test(move.skill), set_aside))
    return replace(state, picked=move.skill)


def _take_round(state: Pursuit, move: TakeRound, play: Play) -> Pursuit:
    if move.seat not in play.seats:
        raise Refusal("You can take the round only for a character of yours who isn't rolling it already.")
    side = state.side_of(move.seat)
    team = (move.seat, *(seat for seat in state.teams[side] if seat != move.seat))
    return replace(state, teams=with_side(state.teams, side, team))


def _set_skills(state: Pursuit, move: SetSkills, play: Play) -> Pursuit:
    play.tell(SkillsSet(move.skill, move.against, mid_exchange=bool(state.exchanges)))
    return replace(state, skill=move.skill, against=move.against, picked=None)


def _set_score(state: Pursuit, move: SetScore, play: Play) -> Pursuit:
    score, owed = (move.pursued, move.pursuer), (move.pursued_owes, move.pursuer_owes)
    for side in Side:
        within(score[side], 0, ROUNDS_TO_WIN, "A score")
        within(owed[side], 0, MAX_OWED, "Rounds owed")
    if min(score) == ROUNDS_TO_WIN:
        raise Refusal(f"Only one side can reach {ROUNDS_TO_WIN}.")
    play.tell(ScoreSet(score, owed, state.owed))
    state = replace(state, score=score, owed=owed)
    return _finish_on_score(state, play) if ROUNDS_TO_WIN in score else state


def _open_test(state: Pursuit, move: OpenTest, play: Play) -> Pursuit:
    pursued = roll_openly(state.roller(play.table, state.teams[PURSUED][0], move.skill), play)
    pursuer = roll_openly(state.roller(play.table, state.teams[PURSUER][0], move.against), play)
    play.tell(OpenTested((pursued, pursuer), higher((pursued.successes, pursuer.successes))))
    return state


def _ask_ending(state: Pursuit, move: AskEnding, play: Play) -> Pursuit:
    state = attempts.ask(state, move, play)
    if play.table.practice:
        return _grant_test(state, GrantTest(), play)
    assert state.attempt
    play.tell(EndingAsked(state.attempt))
    return state


def _grant_test(state: Pursuit, _: GrantTest, play: Play) -> Pursuit:
    state, ending = attempts.roll(state, play)
    return _finish(state, ending, play, declared=False) if ending else state


def _deny_test(state: Pursuit, _: DenyTest, play: Play) -> Pursuit:
    own = state.attempt is not None and state.attempt.seat in play.table.seats_for(play.actor)
    return attempts.deny(state, play, withdrawn=own)


def _finish_on_score(state: Pursuit, play: Play) -> Pursuit:
    return _finish(state, Ending.ESCAPED if higher(state.score) is PURSUED else Ending.CAUGHT, play, declared=False)


def _finish(state: Pursuit, ending: Ending, play: Play, *, declared: bool) -> Pursuit:
    play.tell(PursuitEnded(ending, declared))
    return close(replace(state, ending=ending, attempt=None), play)


PURSUIT = PursuitRules()
