"""One pass at the difference between a scene and what has been posted."""

from dataclasses import replace
from typing import Any

from bot.cards.card import Card, Text, card
from bot.cards.controls import SceneView
from bot.cards.kinds import CARDS
from bot.cards.scene.cards import closed_secret, with_players
from bot.delivery.messages import Messages, together
from bot.delivery.posted import Leftover, Posted, as_edit, board_url, picture_digest
from bot.delivery.secret_cards import SecretCards
from bot.failures import Failure
from engine.records import dump, load
from engine.service.scenes import Delivery, Scene

_LONGEST_STORY = 1200  # characters of news on one board before it moves down and starts afresh
_MOST_STEPS = 50  # the same for steps, however little they tell, since every move reads them all
_TRIES_TO_CLOSE = 6


class Pass:
    def __init__(self, messages: Messages, scene: Scene, delivery: Delivery) -> None:
        self.board_failure: Failure | None = None
        self._buried = False
        self._messages = messages
        self._scene = scene
        self._delivered_step = delivery.step
        self._news_after = delivery.news_after
        self._posted = load(Posted, delivery.details)
        self._secrets = SecretCards(messages, scene, self._posted.secret_cards, delivery.step)
        self._leftovers = [*self._posted.leftovers, *self._secrets.played]
        self._closing_failures: set[Failure] = set()
        self._cards = CARDS[scene.rules.kind]
        self._stage: SceneView[Any] = SceneView(scene.id, scene.view())

    @property
    def failures(self) -> set[Failure]:
        """Why the scene is still owed. A finished one whose channel is gone is owed nothing."""
        lost = self.board_failure is Failure.NO_CHANNEL and self._stage.view.finished
        board = {self.board_failure} if self.board_failure and not lost else set()
        return board | self._secrets.failures | self._closing_failures

    @property
    def delivery(self) -> Delivery:
        posted = replace(self._posted, secret_cards=self._secrets.cards, leftovers=tuple(self._leftovers))
        step = min(self._delivered_step, self._scene.step - 1) if self.failures else self._scene.step
        return Delivery(step, self._news_after, dump(posted))

    @property
    def dm_channels(self) -> dict[int, int]:
        return self._secrets.opened

    async def send(self, *, repost: bool, after_crash: bool) -> None:
        # The lost pass may have posted a board, for an earlier step, below the one on record.
        self._buried = after_crash and self._posted.board_step < self._scene.step - 1
        if after_crash:
            self._posted = replace(self._posted, picture=None)
            self._secrets.cards = tuple(replace(each, picture=None) for each in self._secrets.cards)
        unreached = self._secrets.unreached
        if self._adopt_clicked_board() or repost or self._posted.board_step < self._scene.step:
            await self._draw_board(repost=repost)
        if self.board_failure is Failure.NO_CHANNEL and not self._stage.view.finished:
            return
        await (together(self._secrets.send(), self._close_leftovers()) if self._leftovers else self._secrets.send())
        if self._secrets.unreached != unreached:
            tried, self._leftovers = self._leftovers, []
            await self._draw_board(repost=False)
            await self._close_leftovers()
            self._leftovers += tried

    def _adopt_clicked_board(self) -> bool:
        """A board newer than the one on record was posted just before a crash. It is the one that people see."""
        request, old_id = self._messages.request, self._posted.board_id
        if request is None or not request.on_board or request.message_id is None or request.message_id <= (old_id or 0):
            return False
        if old_id:
            self._retire(old_id, [])
        self._posted = replace(self._posted, board_id=request.message_id, picture=None)
        return True

    async def _draw_board(self, *, repost: bool) -> None:
        scene, request = self._scene, self._messages.request
        old_id, shown_step = self._posted.board_id, self._posted.board_step
        no_dm = self._secrets.unreached
        awaited = self._awaited(no_dm)
        here = request.caller.person.id if request and request.caller.guild_id and not request.refused else None
        to_tell = {user for user, *_ in awaited - set(self._posted.told)} - {here}
        old_news, new_news = self._news(self._news_after, shown_step), self._news(shown_step, scene.step)
        all_news = old_news + new_news
        if not old_news:
            self._news_after = max(self._news_after, shown_step)
        crowded = bool(old_news) and (
            sum(each.step > self._news_after for each in scene.news) > _MOST_STEPS
            or (bool(new_news) and len(self._cards.story(self._stage, all_news)) > _LONGEST_STORY)
        )

        def board(news: list[object]) -> Card:
            drawn = self._cards.board(self._stage, news, no_dm)
            return with_players(drawn, sorted(user for user, *_ in awaited)) if self._stage.view.finished else drawn

        self.board_failure = edit_failure = None
        move, self._buried = repost or crowded or bool(to_tell) or self._buried, False
        if old_id and not move:
            edit_failure = await self._edit(old_id, board(all_news))
        if move or edit_failure or not old_id:
            # A board with nothing new to say takes the old news along, and so does one that couldn't be edited.
            left, taken = (old_news, new_news) if crowded or (move and new_news) else ([], all_news)
            fresh = board(taken)
            posted = await self._post(fresh, to_tell, answer=repost)
            if isinstance(posted, Failure):
                if old_id and move:
                    edit_failure = await self._edit(old_id, board(all_news))
                if posted is Failure.BLOCKED and old_id and not edit_failure:
                    self._posted = replace(self._posted, board_step=scene.step)  # it is played where it is
                else:
                    self.board_failure = Failure.PASSING if edit_failure is Failure.PASSING else posted
                    self._posted = replace(self._posted, board_step=min(shown_step, scene.step - 1))
                return
            self._posted = replace(self._posted, board_id=posted, picture=picture_digest(fresh))
            if left:
                self._news_after = shown_step
            if old_id and old_id != posted and edit_failure is not Failure.NO_MESSAGE:
                self._retire(old_id, left)
        self._posted = replace(self._posted, board_step=scene.step, told=tuple(sorted(awaited)))

    def _awaited(self, no_dm: list[int]) -> set[tuple[int, int, str]]:
        """Everyone who needs to know something that no DM tells them."""
        view = self._stage.view
        if view.finished:
            return {
                (persona.user_id, 0, "see the end") for persona in view.table.cast.values() if not persona.autopilot
            }
        return {
            (user, decision.call[0] + 100_000 * decision.undos, decision.task)
            for decision in view.decisions
            for user in view.awaited_users(decision)
            if not decision.private or user in no_dm
        }

    def _news(self, after: int, until: int) -> list[object]:
        return [event for news in self._scene.news if after < news.step <= until for event in news.events]

    async def _edit(self, board_id: int, board: Card) -> Failure | None:
        failure = await self._messages.edit(self._scene.channel_id, board_id, as_edit(board, self._posted.picture))
        if (picture := None if failure else picture_digest(board)) != self._posted.picture:
            self._posted = replace(self._posted, picture=picture)
        return failure

    async def _post(self, board: Card, mention: set[int], *, answer: bool) -> int | Failure:
        request = self._messages.request
        if answer and request and (message_id := await request.answer_publicly(board, mention)):
            return message_id
        identity = (self._scene.step, self._posted.board_id)
        return await self._messages.post(self._scene.channel_id, board, mention, identity)

    def _retire(self, board_id: int, news: list[object]) -> None:
        texts = (each.content for each in self._cards.retired(self._stage, news).blocks if isinstance(each, Text))
        self._leftovers.append(Leftover(self._scene.channel_id, board_id, "\n".join(texts)))

    async def _close_leftovers(self) -> None:
        self._leftovers = [*filter(None, await together(*map(self._close, self._leftovers)))]

    async def _close(self, leftover: Leftover) -> Leftover | None:
        shown = card(leftover.story) if leftover.story else closed_secret(board_url(self._scene))
        failure = await self._messages.edit(leftover.channel_id, leftover.message_id, shown)
        if failure not in (Failure.PASSING, Failure.BLOCKED) or leftover.tries + 1 >= _TRIES_TO_CLOSE:
            return None
        self._closing_failures.add(failure)
        return replace(leftover, tries=leftover.tries + 1)
