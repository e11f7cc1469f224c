"""The secrecy check: take a step again with one user's secrets resampled, and everyone else must get the same.

What is resampled is all that the rules of the games leave hidden after the step: the secrets held before it, the dice
and cards that it deals in secret, and the move itself if it is sealed. That is stated here, apart from the engine.
"""

from dataclasses import replace
from datetime import UTC, datetime
from random import Random

from bot.cards.controls import Route, decision_id, unpack
from bot.cards.scene.log import log_card
from bot.delivery.views import cards_of, secret_card, view_of
from engine.armournaut import exchange
from engine.armournaut.battle import ground, sealing
from engine.armournaut.battle.moves import Attack, Pass
from engine.armournaut.battle.state import AttackPlan, Battle, Choice, Order, Orders
from engine.armournaut.skills import TACTICS
from engine.c22.cards import without
from engine.c22.encounter import deck
from engine.c22.encounter.moves import Check, EndTurn, PassNpcs
from engine.c22.sheet import sheet_at
from engine.refusal import Refusal
from engine.scene.checkpoint import checkpoint
from engine.scene.moves import End
from engine.scene.secrets import GMS
from engine.scene.table import Actor
from engine.service.history import Entry
from tests.support.random_play import offers

_SOME_TIME = datetime(2000, 1, 1, tzinfo=UTC)


class Leak(AssertionError):
    pass


class _RuledOut(Exception):
    """The resampled hand holds a card that everyone then saw drawn."""


def check_step(scene, step, audiences, rng):
    """Returns how many other worlds it compared. `scene` is any moment of the same scene."""
    holders = {step.table.cast[whose.seat].user_id for whose in step.before.secrets if whose.seat != GMS}
    holders |= {throw.user_id for throw in step.outcome.throws if throw.secret}
    holders |= {step.outcome.table.cast[whose.seat].user_id for whose in step.outcome.snapshot.secrets}
    if not holders:
        return 0
    real, compared = _Received(scene, step.table, step.outcome), 0
    for holder in sorted(holders):
        try:
            other = _Received(scene, step.table, _resampled(step, holder, rng))
        except _RuledOut:
            continue
        except Refusal as refusal:
            raise Leak(f"whether {step.move} is refused depends on a secret: {refusal}") from None
        compared += 1
        for audience in (None, *(each for each in audiences if each.user_id not in _sharers(step, holder))):
            ours, theirs = real.by(audience), other.by(audience)
            if differing := [what for what in {**ours, **theirs} if ours.get(what) != theirs.get(what)]:
                raise Leak(f"after {step.move}, a secret of {holder}'s shows to {audience or 'all'} in {differing}")
    return compared


def _sharers(step, holder):
    """A side's sealed actions are known to all of that side, and so to whoever has just joined it."""
    if (side := _sealing_side(step, holder)) is None:
        return {holder}
    moments = ((step.before, step.table), (step.outcome.snapshot, step.outcome.table))
    return {table.cast[seat].user_id for snapshot, table in moments for seat in snapshot.state.teams[side]}


class _Received:
    """All that is sent, or can be asked for, after a step."""

    def __init__(self, scene, table_before, outcome):
        points = {**scene.table.points, **outcome.table.points}  # a seat's new user has their purse on loading
        self._scene = replace(scene, snapshot=outcome.snapshot, table=replace(outcome.table, points=points))
        self._outcome, self._cards, self._known = outcome, cards_of(scene), {}
        self._board = self._cards.board(view_of(self._scene), outcome.events, ())
        self._undo = checkpoint(scene.rules.game, table_before, outcome)

    def by(self, audience):
        if audience not in self._known:
            self._known[audience] = self._private(audience) if audience else self._public()
        return self._known[audience]

    def _public(self):
        outcome, picture = self._outcome, self._board.picture
        return {
            "the events": outcome.events,
            "the state": outcome.snapshot.state,
            "the sheets and points": outcome.table,
            "the board": self._board,
            "the picture": picture and (picture.alt, picture.drawing),
            "the undo preview": (self._undo.task, self._undo.throws),
        }

    def _private(self, actor: Actor):
        scene, cards, outcome = self._scene, self._cards, self._outcome
        view, secret = (
            view_of(scene, actor.user_id, is_gm=actor.is_gm),
            secret_card(scene, actor.user_id, is_gm=actor.is_gm),
        )
        tools = cards.gm_tools(view, actor) if actor.is_gm and not view.view.finished else None
        own_dice = tuple(tuple(each.faces) for each in outcome.throws if each.secret and each.user_id == actor.user_id)
        entry = Entry(outcome.snapshot.step, _SOME_TIME, outcome.events, tuple(filter(None, own_dice)))
        got = {"their secret card": secret, "GM tools": tools, "their log": log_card(cards, view, [entry])}
        got |= {"their played card": cards.played(view, 0), "Details": cards.details(view, outcome.events)}
        for card in filter(None, (self._board, secret, tools)):
            for control, choices in offers(card):
                if control.startswith(Route.FORM):
                    got[f"the form {control}"] = self._form(view, actor, control, choices)
        return got

    def _form(self, view, actor, control, choices):
        _, _, asked, name, packed = control.split(":", 4)
        move, asked = self._scene.rules.moves[name], decision_id(asked)
        try:
            view.view.permit(actor, move, asked)
            picked = unpack(packed) | (unpack(choices[0].value) if choices else {})
            return self._cards.forms()[move](view.about(asked.subject), actor, picked)
        except Refusal as refusal:
            return str(refusal)


def _resampled(step, holder, rng):
    if (side := _sealing_side(step, holder)) is not None:
        secrets, move = _other_orders(step, side, rng)
        return step.again(replace(step.before, secrets=secrets), move, _OtherDice(step, holder, rng))
    secrets = {
        whose: _RESAMPLERS[type(secret)](step, whose, secret, rng)
        if step.table.cast[whose.seat].user_id == holder
        else secret
        for whose, secret in step.before.secrets.items()
    }
    move = _other_move(step, rng) if step.actor.user_id == holder else step.move
    return step.again(replace(step.before, secrets=secrets), move, _OtherDice(step, holder, rng))


class _OtherDice(Random):
    """Gives what a step's throws gave, but for those that one user made in secret."""

    def __init__(self, step, holder, rng):
        # Passing one's own NPCs can deal their hands and discard them at once.
        shown = isinstance(step.move, PassNpcs) and step.actor.user_id == holder
        throws = [each for each in step.outcome.throws for _ in range(len(each.faces) + each.cards)]
        hidden = (each.secret and each.user_id == holder and not shown for each in throws)
        self._coming, self._rng = zip(step.thrown, hidden, strict=True), rng

    def _next(self):
        if (coming := next(self._coming, None)) is None:
            raise Leak("the number of dice or cards thrown depends on a secret")
        return coming

    def randint(self, lowest, highest):
        face, hidden = self._next()
        return self._rng.randint(lowest, highest) if hidden else face

    def choice(self, pile):
        card, hidden = self._next()
        if hidden and not card.is_face:
            return self._rng.choice([each for each in pile if not each.is_face])
        if card not in pile:
            raise _RuledOut
        return card


def _other_move(step, rng):
    """A claim or an answer that stays sealed could have been any other."""
    move = step.move
    if isinstance(move, exchange.SealAnswer):
        return exchange.SealAnswer(_any_threshold(rng))
    if not isinstance(move, exchange.Claim | exchange.Answer):
        return move
    opened = step.before.state.exchange_about(step.subject)
    side = step.before.state.side_of(step.table.seats_for(step.actor)[0])
    if isinstance(move, exchange.Answer):
        return exchange.Answer(rng.random() < 0.5) if _answer_is_hidden(step, opened, opened.first_say, side) else move
    shown = _told_of(step, exchange.ClaimsShown, opened)
    return exchange.Claim(shown.claims[side] if shown else rng.randint(0, 2 * opened.rolled[side].pool))


def _told_of(step, event_type, opened):
    return next((each for each in step.told(event_type) if each.segment == opened.segment), None)


def _any_threshold(rng):
    return rng.choice([None, exchange.NEVER, rng.randint(0, 12)])


def _answer_is_hidden(step, opened, first_say, side):
    """A call with first say settles it, unless a hazard holds it up. The other answer shows only if it counts."""
    if side is first_say:
        return all(each.state.awaits_ruling(opened.segment) for each in (step.before, step.outcome.snapshot))
    verdict = _told_of(step, exchange.Verdict, opened)
    return verdict is None or verdict.caller is first_say


def _other_roll(step, whose, hand, rng):
    """Only a call that counts shows the dice, and nothing shows the claim at which a sealed answer would call."""
    opened, side = step.before.state.exchange_about(whose.subject), step.before.state.side_of(whose.seat)
    shown, verdict = (_told_of(step, each, opened) for each in (exchange.ClaimsShown, exchange.Verdict))
    if verdict is None or verdict.caller is None:
        hand = replace(hand, dice=tuple(sorted((rng.randint(1, 6) for _ in hand.dice), reverse=True)))
    if shown is None:
        hand = replace(hand, call_at=_any_threshold(rng))
    elif hand.call_at is not None:
        theirs, hidden = shown.claims[side.other], _answer_is_hidden(step, opened, _first_say(opened, shown), side)
        alike = [each for each in range(exchange.NEVER + 1) if hidden or (each <= theirs) == (hand.call_at <= theirs)]
        hand = replace(hand, call_at=rng.choice(alike))
    if hand.claim is not None and not opened.claims and shown is None:
        hand = replace(hand, claim=rng.choice(hand.legal_claims))
    if opened.claims and side in opened.done and _answer_is_hidden(step, opened, opened.first_say, side):
        hand = replace(hand, calls=rng.random() < 0.5)
    return hand


def _first_say(opened, shown):
    return replace(opened, claims=shown.claims).first_say


def _sealing_side(step, holder):
    """The holder's side, if its orders are sealed after the step or are dropped unseen by an ending."""
    before, after = step.before.state, step.outcome.snapshot.state
    if not isinstance(before, Battle) or before.choice is not Choice.SEAL:
        return None
    seats = step.table.seats_of(holder)
    return before.side_of(seats[0]) if seats and (after.choice is Choice.SEAL or isinstance(step.move, End)) else None


def _other_orders(step, side, rng):
    """A side's secrets and move, with each character's sealed action changed."""
    state, move, team = step.before.state, step.move, step.before.state.teams[side]
    before, after = (sealing.orders_of(each.secrets, team) for each in (step.before, step.outcome.snapshot))
    targets = [*ground.targets(state, side), *[None] * len(team)]
    rng.shuffle(targets)
    plans = (
        None if each is None else AttackPlan(each, rng.choice(list(TACTICS)), ground.origins(state, side, each)[0])
        for each in targets
    )
    other = Orders(tuple(Order(each.seat, next(plans)) for each in before.sealed))
    if isinstance(move, Attack | Pass) and len(sealed_now := after.seats - before.seats) == 1:
        plan, (seat,) = next(plans), sealed_now
        move = Attack(plan.target, plan.skill, seat) if plan else Pass(seat)
    return {whose: other if whose.seat in team else each for whose, each in step.before.secrets.items()}, move


def _other_cards(step, whose, hand, rng):
    """Only a hand's own player shows its cards: by playing them, or by ending the turn."""
    turn, own_move = step.before.state.turn, whose.seat in step.table.seats_for(step.actor)
    acting = turn is not None and turn.seat == whose.seat
    if (acting and turn.ending) or (own_move and isinstance(step.move, PassNpcs if not acting else PassNpcs | EndTurn)):
        return hand
    played = (
        without(hand.cards, step.outcome.snapshot.secrets[whose].cards)
        if acting and isinstance(step.move, Check)
        else ()
    )
    unseen = [card for card in sheet_at(step.table, whose.seat).unseen if not card.is_face]
    known = [card for card in hand.cards if card in played or card not in unseen]
    others = iter(rng.sample(without(unseen, known), len(hand.cards) - len(known)))
    return deck.Hand(tuple(card if card in known else next(others) for card in hand.cards))


# A new type of secret must be given a way to resample it.
_RESAMPLERS = {exchange.Hand: _other_roll, Orders: lambda _, __, shown, ___: shown, deck.Hand: _other_cards}
