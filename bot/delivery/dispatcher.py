"""Runs every transaction of the bot's, and sees to all that follows: the autopilot's reply, and the cards."""

import asyncio
import logging
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from random import Random
from typing import Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakValueDictionary

import discord
from sqlalchemy.exc import DBAPIError

from bot.delivery.background import Background
from bot.delivery.failures import Failure
from bot.delivery.forecaster import Forecaster
from bot.delivery.messages import Messages
from bot.delivery.outbox import Outbox, SharedOutbox
from bot.delivery.sender import Click
from engine.armournaut.autopilot.book import Book
from engine.armournaut.autopilot.duel import Duel
from engine.records import record
from engine.service import autopilot, deliveries, forecasts
from engine.service.scenes import Scene
from engine.store.database import Database
from engine.store.transaction import Transaction

P = ParamSpec("P")
T = TypeVar("T")
log = logging.getLogger(__name__)

_WATCH_SECONDS = 2.0


@record
class Committed(Generic[T]):
    result: T
    changed: Mapping[int, Outbox]  # to be given to `deliver` or `deliver_later`
    notices: tuple[object, ...]
    wrote: bool


class Dispatcher:
    """It remembers no game. What is owed can be told from the database, so a restart loses nothing."""

    def __init__(self, client: discord.Client, database: Database, rng: Random, *, shared: bool = False) -> None:
        """`shared` says that other processes use the database too."""
        self.messages = Messages(client, self._remember_dm_channel)
        self.background = Background()
        self._database = database
        self._rng = rng
        self._shared = shared
        self._outboxes: WeakValueDictionary[int, Outbox] = WeakValueDictionary()
        self._book = Book()
        self._solver = ThreadPoolExecutor(1, "solver")
        self._forecaster = Forecaster()

    async def start(self) -> None:
        self._take_over(await self._database.run(deliveries.owed))
        if self._shared:
            self.background.start(self._watch())

    async def close(self) -> None:
        """Stop. What is cut short is still marked as owed, and goes out after the next start."""
        await self.background.close()
        self._solver.shutdown(wait=False, cancel_futures=True)
        self._forecaster.close()

    async def commit(
        self, work: Callable[[Transaction], T], *, scene_id: int | None = None, request_id: int | None = None
    ) -> Committed[T]:
        """Run work as one transaction, for a caller who will have the scenes that it changed delivered."""
        done = await self._database.commit(work, scene_id=scene_id, request_id=request_id)
        changed = {each: self.outbox(each) for each in done.changed}
        for each, outbox in changed.items():
            outbox.scene = done.changed[each]
        return Committed(done.result, changed, done.notices, done.wrote)

    async def run(self, work: Callable[Concatenate[Transaction, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work as one transaction, and deliver the scenes that it changed in the background."""
        committed = await self.commit(lambda tx: work(tx, *args, **kwargs))
        self.deliver_later(committed.changed.values())
        return committed.result

    def outbox(self, scene_id: int) -> Outbox:
        if (outbox := self._outboxes.get(scene_id)) is None:
            kind = SharedOutbox if self._shared else Outbox
            outbox = self._outboxes[scene_id] = kind(self._database, self.messages, scene_id)
        return outbox

    async def deliver(self, outbox: Outbox, click: Click) -> Failure | None:
        """Deliver a scene through a click's answer, and say why its board is behind, if it is. It never raises."""
        outbox.expect(click)
        board_failure, again = await self._attempt(outbox)
        if again:
            self.background.retry(outbox.scene_id, partial(self._succeeds, outbox))
        return board_failure

    def deliver_later(self, outboxes: Iterable[Outbox]) -> None:
        self.background.work_through({each.scene_id: partial(self._succeeds, each) for each in outboxes})

    async def _succeeds(self, outbox: Outbox) -> bool:
        return not (await self._attempt(outbox))[1]

    async def _attempt(self, outbox: Outbox) -> tuple[Failure | None, bool]:
        """Return why the board is behind, and whether it is worth trying again."""
        board_failure: Failure | None = Failure.PASSING
        try:
            try:
                unsolved = await self._let_autopilot_move(outbox)  # first, so that one board shows a move and its reply
            finally:
                sent = await outbox.send()  # a person's move is shown even if the autopilot fails
            if sent and sent.board_failure is Failure.NO_CHANNEL:
                await self.run(deliveries.abandon, outbox.scene_id, self._rng)
            elif outbox.scene and autopilot.is_due(outbox.scene):
                self.background.start(self._play_on(outbox, unsolved))
            if outbox.scene and self._forecaster.take_on(outbox.scene):
                self.background.start(self._forecast(outbox.scene))
            if sent is None or Failure.PASSING not in sent.failures:
                return (sent.board_failure if sent else None), False
            board_failure = sent.board_failure
        except DBAPIError as error:
            log.warning("The database failed during a delivery: %s", error.orig)
        except Exception:
            log.exception("Couldn't bring scene %d up to date", outbox.scene_id)
        outbox.scene = None  # it may have been deleted by the next try
        return board_failure, True

    async def _let_autopilot_move(self, outbox: Outbox) -> Duel | None:
        scene = await outbox.read()
        if scene is None or not autopilot.is_due(scene):
            return None
        played = await self.commit(lambda tx: autopilot.play_on(tx, scene.id, self._book, self._rng), scene_id=scene.id)
        self.deliver_later(each for each in played.changed.values() if each is not outbox)
        return played.result

    async def _play_on(self, outbox: Outbox, unsolved: Duel | None) -> None:
        if unsolved:
            await asyncio.get_running_loop().run_in_executor(self._solver, self._book.solve, unsolved)
        self.deliver_later([outbox])

    async def _forecast(self, scene: Scene) -> None:
        try:
            if made := await self._forecaster.make(scene):
                await self.run(forecasts.save, scene.id, made)
        except DBAPIError as error:
            log.warning("Couldn't store a forecast, so it will be made again: %s", error.orig)

    async def _watch(self) -> None:
        """Take on, once, each revision that stays owed: the process that committed it may be dead."""
        seen: Mapping[int, int] = {}
        taken: set[tuple[int, int]] = set()
        while True:
            await asyncio.sleep(_WATCH_SECONDS)
            try:
                owed = await self._database.run(deliveries.owed)
            except Exception as error:
                log.warning("Couldn't look for scenes that are owed: %s", error)
                continue
            waiting = owed.items() & seen.items()
            busy = {each for each in waiting - taken if self.outbox(each[0]).busy}
            self._take_over(scene_id for scene_id, _ in waiting - taken - busy)
            seen, taken = owed, waiting - busy

    def _take_over(self, scene_ids: Iterable[int]) -> None:
        outboxes = [self.outbox(each) for each in scene_ids]
        for outbox in outboxes:
            outbox.scene, outbox.after_crash = None, True
        self.deliver_later(outboxes)

    async def _remember_dm_channel(self, user_id: int, channel_id: int) -> None:
        try:
            await self._database.run(deliveries.remember_dm_channel, user_id, channel_id)
        except DBAPIError as error:
            log.warning("Couldn't store a DM channel, so it will be opened again: %s", error.orig)
