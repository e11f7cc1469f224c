"""What to do with a scene's board: leave it, edit it, or move it down. Nothing here does I/O."""

from dataclasses import replace

from bot.cards.card import Card, Text
from bot.cards.scene.cards import paused_card, with_mentions, with_players
from bot.delivery import results
from bot.delivery.failures import Failure
from bot.delivery.posted import Board, Call, Leftover, Message, Posted
from bot.delivery.views import cards_of, view_of
from engine.records import record
from engine.service.scenes import Scene

_LONGEST_STORY = 1200  # characters of news on one board before it moves down and starts afresh
_MOST_STEPS = 50  # the same for steps, however little they tell, since every move reads them all


@record
class Occasion:
    """What is known besides the scene and what is posted."""

    watching: frozenset[int] = frozenset()  # users who have just acted in the channel, and need no telling
    movers: frozenset[int] = frozenset()  # users who have just moved, anywhere, and so have seen what came of it
    repost: bool = False
    buried: bool = False  # something else has been posted below the board
    edit_failure: Failure | None = None
    post_failure: Failure | None = None


@record
class BoardChange:
    card: Card
    board: Board  # the record once it is done, but for its message
    is_new: bool = False
    mention: frozenset[int] = frozenset()
    leaves: Leftover | None = None

    def applied(self, posted: Posted, message: Message) -> Posted:
        left = (self.leaves,) if self.leaves and message.id != self.leaves.message_id else ()
        return replace(posted, board=replace(self.board, message=message), leftovers=posted.leftovers + left)


def plan_board(scene: Scene, posted: Posted, occasion: Occasion) -> BoardChange | None:
    """Choose the next thing to try, given what has failed. None if nothing is left."""
    old, awaited = posted.board, _awaited(scene, posted.unreached)
    to_tell = frozenset(user for user, *_ in awaited - set(old.told)) - occasion.watching
    told, untold = _news(scene, old.news_after, old.step), _news(scene, old.step, scene.step)
    to_tell |= results.concerned(scene, untold) - occasion.watching - occasion.movers
    news_after = old.news_after if told else max(old.news_after, old.step)
    current = Board(old.message, scene.step, news_after, tuple(sorted(awaited)))
    crowded = bool(told) and _is_crowded(scene, news_after, told, untold)
    must_move = occasion.repost or occasion.buried or crowded or bool(to_tell)

    if old.message and not occasion.edit_failure and (occasion.post_failure or not must_move):
        if occasion.post_failure is Failure.BLOCKED:
            current = replace(current, told=old.told)  # it is played where it is
        elif occasion.post_failure:
            current = old  # so that the next try posts the same message
        return BoardChange(_draw(scene, posted, told + untold, awaited), current)
    # A board on which only a number has changed isn't worth a new message, which would also wake an archived thread.
    if occasion.post_failure or not (must_move or old.step < scene.step):
        return None
    # The old board keeps its news, unless it couldn't be edited. With nothing newer, the last of it goes along.
    kept_until = news_after
    if crowded or (must_move and told):
        kept_until = old.step if crowded or untold else max(each.step for each in scene.news if each.events) - 1
    stays = old.message if occasion.edit_failure is not Failure.NO_MESSAGE else None
    return BoardChange(
        with_mentions(_draw(scene, posted, _news(scene, kept_until, scene.step), awaited), to_tell),
        replace(current, news_after=kept_until),
        is_new=True,
        mention=to_tell,
        leaves=retired(scene, stays.id, _news(scene, news_after, kept_until)) if stays else None,
    )


def has_new_result(scene: Scene, board: Board) -> bool:
    """Whether something has happened, since the board was last sent, that mustn't be left above later chat."""
    return results.any_in(scene, _news(scene, board.step, scene.step))


def board_failure(scene: Scene, posted: Posted, occasion: Occasion) -> Failure | None:
    """Say why the board is still owed, if it is, once `plan_board` has been followed to its end."""
    failures = (occasion.edit_failure, occasion.post_failure)
    if Failure.NO_CHANNEL in failures:
        return None if scene.view().finished else Failure.NO_CHANNEL
    if occasion.post_failure is None:
        return Failure.PASSING if occasion.edit_failure is Failure.PASSING and posted.board.message else None
    if Failure.PASSING in failures:
        return Failure.PASSING
    return occasion.post_failure if occasion.edit_failure or not posted.board.message else None


def adopt_board(scene: Scene, posted: Posted, message_id: int) -> Posted:
    """Take a clicked board that is newer than the one on record, as after a crash, for the one that people see."""
    old = posted.board.message
    if old and message_id <= old.id:
        return posted
    leftovers = (*posted.leftovers, retired(scene, old.id, [])) if old else posted.leftovers
    return replace(posted, board=replace(posted.board, message=Message(message_id)), leftovers=leftovers)


def retired(scene: Scene, message_id: int, news: list[object]) -> Leftover:
    blocks = cards_of(scene).retired(view_of(scene), news).blocks
    return Leftover(scene.channel_id, message_id, "\n".join(each.content for each in blocks if isinstance(each, Text)))


def _draw(scene: Scene, posted: Posted, news: list[object], awaited: set[tuple[int, Call, str]]) -> Card:
    cards, view = cards_of(scene), view_of(scene)
    if scene.table.paused:
        return paused_card(scene.rules.kind, scene.id, cards.story(view, news))
    board = cards.live_board(view, news, posted.unreached)
    return with_players(board, sorted(user for user, *_ in awaited)) if view.view.finished else board


def _is_crowded(scene: Scene, news_after: int, told: list[object], untold: list[object]) -> bool:
    if sum(each.step > news_after for each in scene.news) > _MOST_STEPS:
        return True
    return bool(untold) and len(cards_of(scene).story(view_of(scene), told + untold)) > _LONGEST_STORY


def _awaited(scene: Scene, unreached: list[int]) -> set[tuple[int, Call, str]]:
    """Everyone who needs to know something that no DM tells them."""
    view = scene.view()
    if view.finished:
        return {(each.user_id, (0, 0, 0), "see the end") for each in view.table.cast.values() if not each.autopilot}
    return {
        (user, decision.call, decision.task)
        for decision in view.decisions
        for user in view.awaited_users(decision)
        if not decision.private or user in unreached
    }


def _news(scene: Scene, after: int, until: int) -> list[object]:
    return [event for news in scene.news if after < news.step <= until for event in news.events]
