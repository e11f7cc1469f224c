"""One scene's messages: its board in the channel, and its secret cards in DMs."""

import asyncio
import logging
import zlib
from dataclasses import replace
from typing import Any

import aiohttp
import discord

from bot.cards.card import Card
from bot.cards.controls import Stage
from bot.cards.kinds import CARDS
from bot.cards.scene import closed_secret, with_players
from bot.request import Request, message_parts
from engine.records import dump, load, record
from engine.service import scenes
from engine.service.scenes import Delivery, Scene
from engine.store.database import Database

log = logging.getLogger(__name__)

DISCORD_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError, TimeoutError)
_LONGEST_STORY = 1200  # characters of news on one board before it moves down and starts afresh


@record
class SecretCard:
    user_id: int
    step: int
    channel_id: int | None = None
    message_id: int | None = None  # None if it couldn't be sent
    digest: int = 0  # of what it shows


@record
class Posted:
    """What is in Discord now. It is stored with the scene."""

    board_id: int | None = None
    told: tuple[tuple[int, int, str], ...] = ()  # user, and the step and task of a decision
    secret_cards: tuple[SecretCard, ...] = ()


def board_url(scene: Scene) -> str:
    """The channel, since the board will have moved to its bottom by the time the link is followed."""
    return f"https://discord.com/channels/{scene.guild_id}/{scene.channel_id}"


class Sender:
    """Sends in order, and always from the newest commit it has seen, so no edit puts back an older board."""

    def __init__(self, client: discord.Client, database: Database, scene_id: int) -> None:
        self._client = client
        self._database = database
        self._scene_id = scene_id
        self._turn = asyncio.Lock()
        self._newest: Scene | None = None
        self._delivery: Delivery | None = None

    async def deliver(self, scene: Scene | None, request: Request | None = None, *, repost: bool = False) -> bool:
        """Bring Discord up to date, or return False if it is worth trying again.

        A `scene` must have been read while this sender was held. With `repost`, the board answers the request.
        """
        scene = scene or await self._database.run(scenes.fetch, self._scene_id)
        if self._newest is None or scene.step >= self._newest.step:
            self._newest = scene
        async with self._turn:
            delivery = self._delivery or self._newest.delivery
            if delivery.step >= self._newest.step and not repost:
                return True
            run = _Run(self._client, self._newest, delivery, request)
            complete = await run.send(repost=repost)
            self._delivery = Delivery(run.scene.step if complete else delivery.step, run.news_after, dump(run.posted))
            await self._database.run(scenes.save_delivery, self._scene_id, self._delivery, run.dm_channels)
            return complete


class _Run:
    """One pass at the difference between a scene and what has been posted."""

    def __init__(self, client: discord.Client, scene: Scene, delivery: Delivery, request: Request | None) -> None:
        self.scene = scene
        self.posted = load(Posted, delivery.details)
        self.news_after = delivery.news_after
        self.dm_channels: dict[int, int] = {}
        self._shown_step = delivery.step
        self._client = client
        self._request = request
        self._cards = CARDS[scene.rules.kind]
        self._stage: Stage[Any] = Stage(scene.id, scene.view())

    async def send(self, *, repost: bool) -> bool:
        view = self._stage.view
        due = {user: each.step for each in view.decisions if each.private for user in view.awaited_users(each)}
        kept = [each for each in self.posted.secret_cards if due.get(each.user_id) == each.step]
        played = [each for each in self.posted.secret_cards if each not in kept]
        unsent = [SecretCard(user, step) for user, step in due.items() if all(user != each.user_id for each in kept)]
        to_send = [each for each in unsent if self.scene.contacts[each.user_id].may_dm]
        kept += (each for each in unsent if each not in to_send)
        self.posted = replace(self.posted, secret_cards=tuple(kept))

        complete = await self._draw_board(repost=repost)
        sent = await asyncio.gather(*map(self._send_secret, to_send))
        kept = [await self._refresh(each) for each in kept]
        self.posted = replace(self.posted, secret_cards=(*kept, *sent))
        if any(each.message_id is None for each in sent):
            complete = await self._draw_board(repost=False)
        for each in played:
            await self._edit_secret(each, closed_secret(board_url(self.scene)))
        return complete

    async def _draw_board(self, *, repost: bool) -> bool:
        channel_id, old_id = self.scene.channel_id, self.posted.board_id
        no_dm = [each.user_id for each in self.posted.secret_cards if each.message_id is None]
        awaited = self._awaited(no_dm)
        here = self._request.caller.person.id if self._request and self._request.caller.guild_id else None
        to_tell = {user for user, *_ in awaited - set(self.posted.told)} - {here}
        old_news, new_news = (
            self._news(self.news_after, self._shown_step),
            self._news(self._shown_step, self.scene.step),
        )
        story = self._cards.story
        crowded = bool(old_news and new_news) and len(story(self._stage, old_news + new_news)) > _LONGEST_STORY

        def board(news: list[object]) -> Card:
            drawn = self._cards.board(self._stage, news, no_dm)
            return with_players(drawn, sorted(user for user, *_ in awaited)) if self._stage.view.finished else drawn

        move = old_id is None or repost or crowded or bool(to_tell)
        if move or old_id is None or not await self._edit(channel_id, old_id, board(old_news + new_news)):
            # A board with nothing new to say takes the old news along, and so does one whose card is gone.
            left, taken = (old_news, new_news) if move and new_news else ([], old_news + new_news)
            try:
                board_id = await self._post(board(taken), to_tell, answer=repost)
            except DISCORD_FAILURES as error:
                log.warning("Couldn't post the board of scene %d: %s", self.scene.id, error)
                if old_id is not None and move:
                    await self._edit(channel_id, old_id, board(old_news + new_news))
                return isinstance(error, discord.Forbidden | discord.NotFound)  # trying again wouldn't help
            self.posted = replace(self.posted, board_id=board_id)
            if left:
                self.news_after = self._shown_step
            if old_id not in (None, board_id) and old_id is not None:
                await self._edit(channel_id, old_id, self._cards.retired(self._stage, left))
        self.posted = replace(self.posted, told=tuple(sorted(awaited)))
        self._shown_step = self.scene.step
        return True

    def _awaited(self, no_dm: list[int]) -> set[tuple[int, int, str]]:
        """Everyone who needs to know something that no DM tells them."""
        view = self._stage.view
        if view.finished:
            return {
                (persona.user_id, 0, "see the end") for persona in view.table.cast.values() if not persona.autopilot
            }
        return {
            (user, decision.step, decision.task)
            for decision in view.decisions
            for user in view.awaited_users(decision)
            if not decision.private or user in no_dm
        }

    def _news(self, after: int, until: int) -> list[object]:
        return [event for news in self.scene.news if after < news.step <= until for event in news.events]

    async def _post(self, board: Card, mention: set[int], *, answer: bool) -> int:
        if answer and self._request:
            try:
                return await self._request.public(board, mention)
            except DISCORD_FAILURES as error:
                log.warning("Couldn't answer with the board of scene %d: %s", self.scene.id, error)
        channel = self._client.get_partial_messageable(self.scene.channel_id)
        # The same board replacing the same message has the same nonce, so Discord drops a quick repeat.
        nonce = f"{self.scene.id:x}.{self.scene.step:x}.{(self.posted.board_id or 0) % 0xFFFFFFFB:x}"
        message: discord.Message = await channel.send(**await message_parts(board, mention, "files"), nonce=nonce)
        return message.id

    async def _edit(self, channel_id: int, message_id: int, shown: Card) -> bool:
        if self._request and self._request.message_id == message_id:
            try:
                await self._request.update(shown)
                return True
            except DISCORD_FAILURES as error:
                log.info("Couldn't answer a click in scene %d: %s", self.scene.id, error)
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        try:
            await message.edit(**await message_parts(shown, (), "attachments"))
        except DISCORD_FAILURES as error:
            log.info("Couldn't edit a card of scene %d: %s", self.scene.id, error)
            return False
        return True

    async def _send_secret(self, unsent: SecretCard) -> SecretCard:
        user_id = unsent.user_id
        shown = self._secret(user_id)
        try:
            channel_id = self.scene.contacts[user_id].dm_channel_id
            if channel_id is None:
                channel_id = self.dm_channels[user_id] = (await self._client.create_dm(discord.Object(user_id))).id
            message = await self._client.get_partial_messageable(channel_id).send(
                **await message_parts(shown, (), "files"),
                nonce=f"{self.scene.id:x}.{unsent.step:x}.{user_id % 0xFFFB:x}s",
            )
        except DISCORD_FAILURES as error:
            log.info("Couldn't send a DM for scene %d: %s", self.scene.id, error)
            return unsent
        return replace(unsent, channel_id=channel_id, message_id=message.id, digest=self._digest(user_id))

    async def _refresh(self, sent: SecretCard) -> SecretCard:
        if sent.message_id is None or (digest := self._digest(sent.user_id)) == sent.digest:
            return sent
        await self._edit_secret(sent, self._secret(sent.user_id))
        return replace(sent, digest=digest)

    async def _edit_secret(self, sent: SecretCard, shown: Card) -> None:
        """A card that was just clicked has been redrawn already, in answer to the click."""
        if sent.channel_id and sent.message_id and not (self._request and sent.message_id == self._request.message_id):
            await self._edit(sent.channel_id, sent.message_id, shown)

    def _secret(self, user_id: int) -> Card:
        url = board_url(self.scene)
        return self._cards.secret(Stage(self.scene.id, self.scene.view(user_id)), url) or closed_secret(url)

    def _digest(self, user_id: int) -> int:
        return zlib.crc32(repr(self._secret(user_id)).encode())
