"""Carries out the plans for one scene's messages, a round at a time, so that no edit puts back an older board."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace

from bot.cards.card import Card
from bot.delivery.board_plan import BoardChange, Occasion, adopt_board, board_failure, has_new_result, plan_board
from bot.delivery.failures import Failure
from bot.delivery.messages import Messages
from bot.delivery.posted import Board, Leftover, Message, Posted, SecretCard, digest
from bot.delivery.secret_plan import adopt_secret, closing_card, live_card, plan_secrets
from bot.delivery.views import with_alert
from engine.records import record
from engine.service.scenes import Scene

_TRIES_TO_CLOSE = 6


@record
class Click:
    """Someone's use of a scene. Its answer can carry a card, which Discord doesn't ration."""

    user_id: int
    channel_id: int
    message_id: int | None
    edit: Callable[[Card], Awaitable[Message | None]]
    post: Callable[[Card, Collection[int]], Awaitable[Message | None]] | None = None  # given to ask for a new board
    on_board: bool = False
    moved: bool = False  # it changed the scene
    subject: int | None = None  # if it was on a secret card, what that is to show next; 0 for whatever is due


@record
class Sent:
    posted: Posted
    board_failure: Failure | None
    failures: frozenset[Failure]  # why the scene is still owed
    channel_missing: bool  # Discord said that the scene's channel doesn't exist


class Sender:
    """Makes the calls of one round."""

    def __init__(
        self, messages: Messages, scene: Scene, posted: Posted, clicks: Collection[Click], *, may_be_gone: bool
    ) -> None:
        """Unless the channel `may_be_gone`, Discord's word that it is counts as a passing failure."""
        self._messages = messages
        self._scene = scene
        self._posted = posted
        self._clicks = clicks
        self._clicked = {each.message_id: each for each in clicks}
        self._tried: set[int] = set()  # users whose cards, and messages whose closing, this round has dealt with
        self._failures: set[Failure] = set()
        self._may_be_gone = may_be_gone
        self._channel_missing = False

    async def send(self, *, after_crash: bool) -> Sent:
        """`after_crash` says that more may have been sent than is on record."""
        scene, posted = self._scene, self._posted.in_doubt() if after_crash else self._posted
        for click in self._clicks:
            if click.on_board and click.message_id:
                posted = adopt_board(scene, posted, click.message_id)
            elif click.moved and click.message_id and click.channel_id != scene.channel_id:
                posted = adopt_secret(
                    posted, Leftover(click.channel_id, click.message_id, user_id=click.user_id, classic=True)
                )
        looking = {each.user_id: each.subject for each in self._clicks if each.subject is not None}
        self._posted = plan_secrets(scene, posted, looking)
        # The round that was lost may have posted a board, for an earlier step, below the one on record.
        buried = after_crash and posted.board.step < scene.step - 1
        watching = frozenset(
            each.user_id for each in self._clicks if (each.moved or each.post) and each.channel_id == scene.channel_id
        )
        movers = frozenset(each.user_id for each in self._clicks if each.moved)
        occasion = Occasion(watching, movers, repost=buried or any(each.post for each in self._clicks))

        await self._send_rest(only=self._clicked)  # whoever clicked is waiting to see it
        before = self._posted.board
        failure, unreached = await self._send_board(occasion), self._posted.unreached
        if failure is not Failure.NO_CHANNEL:
            await self._send_rest()
        if failure is None and await self._was_edited_under_chat(before):
            self._posted = replace(self._posted, board=replace(before, message=self._posted.board.message))
            failure = await self._send_board(Occasion(watching, movers, buried=True))
            await self._send_rest()
        if self._posted.unreached != unreached:
            failure = await self._send_board(Occasion(watching, movers))
            await self._send_rest()
        return Sent(self._posted, failure, frozenset(filter(None, (failure, *self._failures))), self._channel_missing)

    async def _was_edited_under_chat(self, before: Board) -> bool:
        """Asked after the edit, so that no answer waits for it, and only for a result, since it costs a call."""
        now = self._posted.board.message
        edited = now is not None and before.message is not None and now.id == before.message.id
        if not (now and edited and has_new_result(self._scene, before)):
            return False
        return await self._messages.is_buried(self._scene.channel_id, now.id)

    async def _send_board(self, occasion: Occasion) -> Failure | None:
        while change := plan_board(self._scene, self._posted, occasion):
            sent = await (self._post_board(change) if change.is_new else self._edit_board(change))
            if not isinstance(sent, Failure):
                self._posted = change.applied(self._posted, sent)
                if change.is_new:
                    return None
                break
            occasion = replace(occasion, post_failure=sent) if change.is_new else replace(occasion, edit_failure=sent)
        return board_failure(self._scene, self._posted, occasion)

    async def _post_board(self, change: BoardChange) -> Message | Failure:
        scene, old = self._scene, self._posted.board.message
        answer = next((each.post for each in self._clicks if each.post), None)
        self._clicks = [replace(each, post=None) for each in self._clicks]
        sent = await answer(change.card, change.mention) if answer else None
        identity = (scene.ref, scene.step, old and old.id)
        return sent or self._doubted(await self._messages.post(scene.channel_id, change.card, change.mention, identity))

    async def _edit_board(self, change: BoardChange) -> Message | Failure:
        assert self._posted.board.message
        return await self._edit(self._scene.channel_id, self._posted.board.message, change.card)

    async def _send_secret(self, held: SecretCard) -> None:
        user_id = held.user_id
        shown = with_alert(live_card(self._scene, held), self._scene, user_id)
        sent = await self._edit(held.channel_id, held.message, shown) if held.channel_id and held.message else None
        if isinstance(sent, Message):
            now = replace(held, message=sent)
        elif held.message and sent is Failure.PASSING:
            self._failures.add(Failure.PASSING)
            now = replace(held, message=held.message.in_doubt())
        else:
            identity = (self._scene.ref, held.calls, held.message and held.message.id, digest(shown))
            dm = await self._messages.dm(user_id, self._scene.contacts[user_id].dm_channel_id, shown, identity)
            now = replace(held, channel_id=None, message=None, failed=True)
            if not isinstance(dm, Failure):
                now = replace(held, channel_id=dm[0], message=dm[1])
        cards = (now if each.user_id == user_id else each for each in self._posted.secret_cards)
        self._posted = replace(self._posted, secret_cards=tuple(cards))

    async def _close(self, leftover: Leftover) -> None:
        message = Message(leftover.message_id, classic=leftover.classic)
        sent = await self._edit(leftover.channel_id, message, closing_card(self._scene, leftover))
        rest = [each for each in self._posted.leftovers if each != leftover]
        if sent in (Failure.PASSING, Failure.BLOCKED) and leftover.tries + 1 < _TRIES_TO_CLOSE:
            self._failures.add(Failure(sent))
            rest.append(replace(leftover, tries=leftover.tries + 1))
        self._posted = replace(self._posted, leftovers=tuple(rest))

    async def _send_rest(self, only: Collection[int | None] | None = None) -> None:
        """Bring secret cards up to date and close leftovers, each once: all, or `only` some messages."""
        cards = [each for each in self._posted.secret_cards if not each.failed and each.user_id not in self._tried]
        leftovers = [each for each in self._posted.leftovers if each.message_id not in self._tried]
        if only is not None:
            cards = [each for each in cards if each.message and each.message.id in only]
            leftovers = [each for each in leftovers if each.message_id in only]
        self._tried |= {each.user_id for each in cards} | {each.message_id for each in leftovers}
        calls = [*map(self._send_secret, cards), *map(self._close, leftovers)]
        if calls:
            await (asyncio.gather(*calls) if len(calls) > 1 else calls[0])  # most rounds need no tasks

    async def _edit(self, channel_id: int, message: Message, shown: Card) -> Message | Failure:
        click, same = self._clicked.get(message.id), message.shows(shown)
        # A click that moved must be answered anyway, and an edit makes its menu let go of the pick.
        if click and (click.moved or not same) and (edited := await click.edit(message.edit_to(shown))):
            return edited
        sent = message if same else await self._messages.edit(channel_id, message.id, message.edit_to(shown))
        return self._doubted(sent) if channel_id == self._scene.channel_id else sent

    def _doubted(self, sent: Message | Failure) -> Message | Failure:
        self._channel_missing |= sent is Failure.NO_CHANNEL
        return Failure.PASSING if sent is Failure.NO_CHANNEL and not self._may_be_gone else sent
