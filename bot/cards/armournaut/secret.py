"""One person's secret card: all of their exchanges in its text, and the controls of one of them."""

from collections.abc import Callable, Sequence
from functools import partial

from discord import ButtonStyle

from bot.cards.armournaut import odds
from bot.cards.armournaut.dice import dice_text, pool_text, roller_text
from bot.cards.armournaut.exchanges import first_say_text
from bot.cards.card import MENU_LIMIT, ROW_LIMIT, VIOLET, Block, Card, Menu, Option, Part, Row, Text, card, row
from bot.cards.controls import Route, SceneView, pack
from bot.cards.scene.cards import back_to
from bot.cards.text import bold, lines, plain
from engine.armournaut.contest import Contest, Settled
from engine.armournaut.dice import successes
from engine.armournaut.exchange import NEVER, Answer, Claim, Exchange, Hand, SealAnswer
from engine.armournaut.sides import Side
from engine.records import record

PRIVATE = "-# 🤫 For your eyes only"


@record
class Matter:
    """An exchange, or another choice on the card. Its `title`, `status` and `stakes` are not yet escaped."""

    subject: int
    title: str
    status: str
    brief: str  # its line while another has the controls
    in_full: Callable[[], tuple[str, list[Part]]]  # its text and controls
    stakes: str | None = None


def secret_card(scene: SceneView[Contest], matters: Sequence[Matter], endings: str, board_url: str) -> Card:
    """The controls are those of the view's subject, or else of whatever has waited longest."""
    shown = min(matters, key=partial(_priority, scene))
    others = [each for each in matters if each is not shown]
    text, parts = shown.in_full()
    picks = tuple(Option(each.title, str(each.subject), each.status) for each in others[:MENU_LIMIT])
    controls = [
        *filter(None, parts),
        *[Menu(f"{Route.SECRET}:{scene.ref}:menu", "Go to another…", picks)] * bool(picks),
    ]
    return card(
        PRIVATE,
        Text(endings, newest_last=True),
        lines(*map(_line, others)),
        lines(f"{'▶️ ' * bool(others)}{bold(shown.title)}", shown.stakes and f"⚠️ {plain(shown.stakes)}.", text),
        *controls,
        row(back_to(board_url)) if _rows(controls) < ROW_LIMIT else f"[Back to the board]({board_url})",
        "-# To stop these DMs, use /campaign dms.",
        colour=VIOLET,
    )


def claimed_text(hand: Hand, title: str) -> str:
    """What a card that is out of play keeps of an exchange that is still open."""
    return f"{bold(title)}: {dice_text(hand.dice)}" + f" · you claimed {hand.claim}" * (hand.claim is not None)


def exchange_matter(
    scene: SceneView[Contest], exchange: Exchange, side: Side, hand: Hand, title: str, theirs: int, stakes: str | None
) -> Matter:
    """`theirs` is the other side's pool, or the most that it can be."""
    if exchange.claims:
        asked = "to answer" if side in exchange.waiting else "waiting"
        status = f"you claimed {hand.claim}, they claim {exchange.claims[side.other]} · {asked}"
    else:
        status = "to claim" if hand.claim is None else f"you claimed {hand.claim} · {_sealed(hand)}"
    in_full = partial(_exchange, scene.about(exchange.subject), exchange, side, hand, theirs)
    return Matter(exchange.subject, title, status, f"{dice_text(hand.dice)} · {status}", in_full, stakes)


def ending_text(ending: Settled, side: Side, title: str) -> str:
    """How an exchange ended, told to one of its rollers."""
    result = "🤝 A tie" if ending.winner is None else "✅ You won" if ending.winner is side else "❌ You lost"
    if ending.claims is None:
        how = "Void, with the dice unseen" if ending.winner is None else f"{result}: the defence needed no roll"
    elif ending.caller is None or ending.counts is None:
        how = f"{result}: your claim of {ending.claims[side]} and theirs of {ending.claims[side.other]} were accepted"
    else:
        accused, caller = ending.caller.other, ("you", "they")[ending.caller is not side]
        claim, real = ending.claims[accused], ending.counts[accused]
        found = "was true" if claim == real else f"hid a roll of {real}"
        how = f"{result}: {caller} called, and {'your' if accused is side else 'their'} claim of {claim} {found}"
    return f"{bold(title)} · {how}."


def answer_buttons(scene: SceneView[Contest]) -> Row | None:
    return row(
        scene.button(Answer, "Accept", ButtonStyle.success, call=0),
        scene.button(Answer, "Liar!", ButtonStyle.danger, call=1),
    )


def _priority(scene: SceneView[Contest], matter: Matter) -> tuple[object, ...]:
    """What others do never takes the controls from something that is awaited, since it joins the queue behind."""
    own = (each for each in scene.view.own_decisions() if each.subject == matter.subject)
    waits = [(not each.awaited, not each.private, _is_sealed(scene, matter), each.step) for each in own]
    return matter.subject != scene.subject, not waits, min(waits, default=())


def _is_sealed(scene: SceneView[Contest], matter: Matter) -> bool:
    hands = (each for whose, each in scene.view.secrets.items() if whose.subject == matter.subject)
    return any(isinstance(each, Hand) and None not in (each.claim, each.call_at) for each in hands)


def _line(matter: Matter) -> str:
    return f"-# {bold(matter.title)}: {matter.brief}"


def _rows(parts: Sequence[Block | str]) -> int:
    return sum(isinstance(each, Row | Menu) for each in parts)


def _exchange(
    scene: SceneView[Contest], exchange: Exchange, side: Side, hand: Hand, theirs: int
) -> tuple[str, list[Part]]:
    own, other = exchange.rolled[side], exchange.rolled[side.other]
    assert own
    against = roller_text(other) if other else "a defence that is yet to be chosen"
    dice = lines(f"{roller_text(own)} against {against}", f"### {dice_text(hand.dice)}")
    if exchange.claims:
        assert other
        claim = exchange.claims[side.other]
        chances = odds.of_claim(scene, other.pool, claim)
        claims = f"You claimed **{hand.claim}**. {bold(other.name)} claims **{claim}** on {pool_text(other)}."
        text = lines(dice, claims, chances and f"-# {chances}", first_say_text(exchange))
        if side in exchange.waiting:
            return text, [answer_buttons(scene)]
        answered = f"🔒 You {'called' if hand.calls else 'accepted'}. " * (side in exchange.done)
        return lines(text, f"{answered}The result will show here."), []
    seals = _seal_menus(scene, hand, theirs)
    sealed = None if hand.call_at is None else f"🔒 {_sealed(hand).capitalize()}."
    if hand.claim is not None:
        offer = "Their claim will show here. To save a wait, you can seal your answer now."
        return lines(dice, f"🔒 You claimed **{hand.claim}**.", sealed or offer), [*seals]
    claims_offered = _claim_controls(scene, hand, own.pool)
    text = lines(dice, "Claim any number, true or not.", odds.of_counts(scene, own.pool, hand.near_claims), sealed)
    # Two rows are kept for going elsewhere. Once the claim is made, there is room for sealing.
    return text, [*claims_offered, *(seals if len(claims_offered) + len(seals) <= ROW_LIMIT - 2 else ())]


def _claim_controls(scene: SceneView[Contest], hand: Hand, pool: int) -> list[Part]:
    true, near = successes(hand.dice), hand.near_claims
    buttons = (
        scene.button(Claim, f"Claim {claim} (true)", ButtonStyle.success, near=place)
        if claim == true
        else scene.button(Claim, f"Claim {claim}", near=place)
        for place, claim in enumerate(near)
    )
    others = [
        Option(f"Claim {each}", pack(count=each), odds.of_claim(scene, pool, each))
        for each in hand.legal_claims
        if each not in near
    ]
    return [row(*buttons), *_menus(scene, Claim, others, "Another claim…", "{} or more…")]


def _seal_menus(scene: SceneView[Contest], hand: Hand, theirs: int) -> list[Part]:
    options = [
        Option("Accept anything", pack(call_at=NEVER)),
        *[Option("Decide when I see it", pack(unseal=1))] * (hand.call_at is not None),
        *(
            Option(_calling(each), pack(call_at=each), odds.of_at_least(scene, theirs, each))
            for each in range(2 * theirs + 1)
        ),
    ]
    return _menus(scene, SealAnswer, options, "Seal an answer…", "Seal an answer: {}…")


def _menus(scene: SceneView[Contest], move: type, options: list[Option], alone: str, paged: str) -> list[Part]:
    pages = [options[start : start + MENU_LIMIT] for start in range(0, len(options), MENU_LIMIT)]
    return [
        scene.menu(move, alone if len(pages) == 1 else paged.format(page[0].label), page, page=number)
        for number, page in enumerate(pages)
    ]


def _calling(call_at: int) -> str:
    return "Accept anything" if call_at == NEVER else f"Call at {call_at} or more" if call_at else "Call anything"


def _sealed(hand: Hand) -> str:
    return "no answer sealed" if hand.call_at is None else f"sealed: {_calling(hand.call_at).lower()}"
