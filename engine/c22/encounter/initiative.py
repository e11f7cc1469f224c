"""Who acts before whom."""

from dataclasses import replace

from engine.c22.cards import RED_JOKER, Suit
from engine.c22.encounter import deck
from engine.c22.encounter.events import InitiativeDrawn, Reordered, SwapAsked
from engine.c22.encounter.moves import Reorder, Swap
from engine.c22.encounter.state import Encounter
from engine.refusal import Refusal
from engine.scene.seating import require_seated
from engine.scene.table import Play, Table


def draw(state: Encounter, seats: tuple[int, ...], play: Play) -> Encounter:
    """Give each a card and a place. One whose place in this round has gone by first acts in the next.

    Someone who was in this round already keeps the turn that they had, or still have.
    """
    returning = {each.seat for each in state.departed}
    state = replace(state, order=tuple(seat for seat in state.order if seat not in seats))
    for seat in seats:
        if drawn := deck.draw(play, seat, 1):
            state = replace(state, initiative={**state.initiative, seat: drawn[0]})
        rank, order = _rank(state, play.table, seat), state.order
        index = next((at for at, other in enumerate(order) if _rank(state, play.table, other) > rank), len(order))
        too_late = state.turn is not None and state.turn.seat in order[index:] and seat not in returning
        state = replace(state, order=(*order[:index], seat, *order[index:]), done=state.done + (seat,) * too_late)
    ranked = [seat for seat in state.order if seat in seats]
    play.tell(InitiativeDrawn(tuple((play.table.name(seat), state.initiative.get(seat)) for seat in ranked)))
    for seat in seats:
        if seat in state.initiative:
            deck.discard(play, seat, (state.initiative[seat],))
    return state


def tied_with(state: Encounter, table: Table, seat: int) -> tuple[int, ...]:
    """The other players who drew this player's card."""
    players = {each: card for each, card in state.initiative.items() if not table.cast[each].npc}
    return tuple(other for other, card in players.items() if other != seat and card == players.get(seat))


def swap(state: Encounter, move: Swap, play: Play) -> Encounter:
    pairs = [(own, each) for own in play.seats for each in tied_with(state, play.table, own)]
    pairs = [pair for pair in pairs if move.other in (None, pair[1])]
    if len(pairs) != 1:
        raise Refusal("Choose another player who drew the same card as you.")
    seat, other = pairs[0]
    if (seat, other) in state.swaps:
        raise Refusal(f"You have already offered. It takes {play.table.name(other)} to agree.")
    agreed = (other, seat) in state.swaps
    play.tell(SwapAsked(play.table.name(seat), play.table.name(other), agreed))
    if not agreed:
        return replace(state, swaps=(*state.swaps, (seat, other)))
    pair = {seat: other, other: seat}
    offers = tuple(each for each in state.swaps if set(each) != set(pair))
    return replace(state, order=tuple(pair.get(each, each) for each in state.order), swaps=offers, swapped_at=play.step)


def reorder(state: Encounter, move: Reorder, play: Play) -> Encounter:
    for seat in filter(None, (move.seat, move.before)):
        require_seated(play.table, seat)
    if move.seat == move.before:
        raise Refusal("Choose two different characters.")
    order = [seat for seat in state.order if seat != move.seat]
    order.insert(order.index(move.before) if move.before else len(order), move.seat)
    play.tell(Reordered(play.table.name(move.seat), play.table.name(move.before) if move.before else None))
    return replace(state, order=tuple(order))


def _rank(state: Encounter, table: Table, seat: int) -> tuple[int, int, bool]:
    card, npc = state.initiative.get(seat), table.cast[seat].npc
    if card is None:
        return len(Suit) + 1, 0, npc
    if card.suit is None:
        return -1 if card == RED_JOKER else len(Suit), 0, npc
    return list(Suit).index(card.suit), -card.rank, npc
