"""Hands out each scene's one sender, and sends what is still owed."""

import asyncio
import logging
from collections.abc import Awaitable, Iterable, Mapping
from functools import partial
from weakref import WeakValueDictionary

import discord
from sqlalchemy.exc import DBAPIError

from bot.cards.refusal import late_board_card
from bot.delivery.background import Background
from bot.delivery.sender import Sender, SharedSender
from bot.interactions.request import Request
from engine.service.scenes import Scene
from engine.store import deliveries
from engine.store.database import Database

log = logging.getLogger(__name__)

_WATCH_INTERVAL = 2.0


class Courier:
    """It follows a commit, so it never raises: what fails stays owed."""

    def __init__(self, client: discord.Client, database: Database, *, shared: bool = False) -> None:
        self._client = client
        self._database = database
        self._shared = shared
        self._senders: WeakValueDictionary[int, Sender] = WeakValueDictionary()
        self._background = Background()

    def sender(self, scene_id: int) -> Sender:
        if (sender := self._senders.get(scene_id)) is None:
            kind = SharedSender if self._shared else Sender
            sender = self._senders[scene_id] = kind(self._client, self._database, scene_id)
        return sender

    async def start(self) -> None:
        self._start_on(await self._database.run(deliveries.owed), after_crash=True)
        if self._shared:
            self._background.start(self._watch())

    async def deliver(
        self, sender: Sender, scene: Scene | None, request: Request | None, *, repost: bool = False
    ) -> None:
        if not await _succeeds(sender.deliver(scene, request, repost=repost)):
            self._background.retry(sender.scene_id, partial(self._attempt, sender))
            if request and not (request.shown or request.replied or request.refused):
                await request.private(late_board_card())

    async def catch_up(self, campaign_id: int | None = None) -> None:
        """Start on every scene with a commit that Discord doesn't show yet."""

        async def look() -> bool:
            self._start_on(await self._database.run(deliveries.owed, campaign_id))
            return True

        if not await _succeeds(look()):
            self._background.retry(("campaign", campaign_id), lambda: _succeeds(look()))

    async def close(self) -> None:
        """What is cut short is still marked as owed, and goes out after the next start."""
        await self._background.close()

    async def _watch(self) -> None:
        """Take on, once, each step that stays owed: the process that committed it may be dead."""
        seen: Mapping[int, int] = {}
        taken: set[tuple[int, int]] = set()

        async def look() -> bool:
            nonlocal seen, taken
            owed = await self._database.run(deliveries.owed)
            waiting = owed.items() & seen.items()
            busy = {each for each in waiting - taken if self.sender(each[0]).busy}
            self._start_on((each for each, _ in waiting - taken - busy), after_crash=True)
            seen, taken = owed, waiting - busy
            return True

        while True:
            await asyncio.sleep(_WATCH_INTERVAL)
            await _succeeds(look())

    def _start_on(self, scene_ids: Iterable[int], *, after_crash: bool = False) -> None:
        senders = [self.sender(each) for each in scene_ids]
        for sender in senders:
            sender.after_crash |= after_crash
        self._background.work_through({each.scene_id: partial(self._attempt, each) for each in senders})

    @staticmethod
    async def _attempt(sender: Sender) -> bool:
        return await _succeeds(sender.deliver(None))


async def _succeeds(attempt: Awaitable[bool]) -> bool:
    try:
        return await attempt
    except DBAPIError as error:
        log.warning("The database failed during a delivery: %s", error.orig)
    except Exception:
        log.exception("Couldn't bring a scene up to date")
    return False
