"""One pass at a scene's DMs."""

import zlib
from dataclasses import replace

from bot.cards.card import Card, Menu, Row
from bot.cards.controls import SceneView
from bot.cards.kinds import CARDS
from bot.cards.scene.cards import closed_secret
from bot.delivery.messages import Messages, together
from bot.delivery.posted import Leftover, SecretCard, as_edit, board_url, picture_digest
from bot.failures import Failure
from engine.service.scenes import Scene


class SecretCards:
    def __init__(self, messages: Messages, scene: Scene, posted: tuple[SecretCard, ...], since: int) -> None:
        self.opened: dict[int, int] = {}  # DM channels, by user
        self.failures: set[Failure] = set()
        self._messages = messages
        self._scene = scene
        self._since = since
        view = scene.view()
        due = {
            user: each.call[0] + 100_000 * each.undos
            for each in view.decisions
            if each.private
            for user in view.awaited_users(each)
        }
        kept = {each.user_id: each for each in posted if due.get(each.user_id) == each.step}
        self._unsent = {user for user in due if user not in kept and scene.contacts[user].may_dm}
        self.cards = tuple(kept.get(user) or SecretCard(user, step) for user, step in due.items())
        self.played = [
            Leftover(each.channel_id, each.message_id)
            for each in posted
            if each.channel_id and each.message_id and each not in self.cards
        ]
        request = messages.request
        if request and request.caller.guild_id is None and request.message_id and request.shown:
            self._allow_for_answer(request.caller.channel_id, request.message_id, request.shown)

    @property
    def unreached(self) -> list[int]:
        return [each.user_id for each in self.cards if each.message_id is None and each.user_id not in self._unsent]

    async def send(self) -> None:
        self.cards = tuple(await together(*map(self._bring_up_to_date, self.cards)))
        self._unsent.clear()

    def _allow_for_answer(self, channel_id: int, message_id: int, shown: Card) -> None:
        """A click in a DM is answered before the scene's turn comes, so what it drew may be out of date."""
        self.played = [each for each in self.played if each.message_id != message_id]
        if any(each.message_id == message_id for each in self.cards):
            self.cards = tuple(_showing(each, shown) if each.message_id == message_id else each for each in self.cards)
        elif any(isinstance(b, Menu) or (isinstance(b, Row) and any(x.id for x in b.buttons)) for b in shown.blocks):
            self.played.append(Leftover(channel_id, message_id))

    async def _bring_up_to_date(self, held: SecretCard) -> SecretCard:
        if held.user_id in self._unsent:
            return await self._send(held)
        if held.channel_id is None or held.message_id is None:
            return held
        shown = self._draw(held.user_id)
        if _digest(shown) == held.digest:
            return held
        failure = await self._messages.edit(held.channel_id, held.message_id, as_edit(shown, held.picture))
        if failure in (Failure.NO_MESSAGE, Failure.NO_CHANNEL):
            return await self._send(held)
        if failure is Failure.PASSING:
            self.failures.add(failure)
        return replace(held, picture=None) if failure else _showing(held, shown)

    async def _send(self, held: SecretCard) -> SecretCard:
        """A card that fails is not tried again, as the board then points to the button that shows it."""
        user_id, shown = held.user_id, self._draw(held.user_id)
        digest = _digest(shown)
        identity = (self._since, held.step, held.message_id, digest)
        channel_id = self._scene.contacts[user_id].dm_channel_id
        sent = await self._messages.post(channel_id, shown, (), identity) if channel_id else Failure.NO_CHANNEL
        if sent is Failure.NO_CHANNEL and isinstance(opened := await self._messages.open_dm(user_id), int):
            channel_id = self.opened[user_id] = opened
            sent = await self._messages.post(channel_id, shown, (), identity)
        if isinstance(sent, Failure):
            return SecretCard(user_id, held.step)
        return SecretCard(user_id, held.step, channel_id, sent, digest, picture_digest(shown))

    def _draw(self, user_id: int) -> Card:
        scene, url = self._scene, board_url(self._scene)
        return CARDS[scene.rules.kind].secret(SceneView(scene.id, scene.view(user_id)), url) or closed_secret(url)


def _digest(shown: Card) -> int:
    return zlib.crc32(repr(shown).encode())


def _showing(held: SecretCard, shown: Card) -> SecretCard:
    return replace(held, digest=_digest(shown), picture=picture_digest(shown))
