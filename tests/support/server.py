"""The real bot on a simulated Discord server. The tests use simcord's private names only here."""

import discord
from simcord import actors
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.cards.form import NO_CHOICE
from bot.client import Setpiece
from bot.demo.simulation import simulated_discord
from engine.store.database import Database
from tests.support.dice import ScriptedDice
from tests.support.messages import (
    BUTTON,
    MENU,
    check_form,
    check_message,
    controls_of,
    form_answers,
    labels_of,
    matching,
    text_in,
)

_LOADING = 1 << 7


class Message:
    """A live view of one message."""

    def __init__(self, server, stored):
        self._server = server
        self.stored = stored
        self.id = stored.id

    @property
    def text(self):
        return text_in(self.parts)

    @property
    def parts(self):
        return {key: getattr(self.stored, key) for key in ("content", "embeds", "components", "flags")}

    @property
    def labels(self):
        return labels_of(self.stored.components)

    @property
    def private(self):
        return self.stored.is_ephemeral

    @property
    def pinged(self):
        return set(self.stored.ping_user_ids)

    @property
    def file(self):
        (attachment,) = self.stored.attachments
        return self._server.env.backend.cdn.get(attachment["url"])

    def control(self, label, kind=BUTTON):
        controls = [each for each in controls_of(self.stored.components) if each["type"] == kind]
        return matching(controls, "label" if kind == BUTTON else "placeholder", label)

    def options(self, placeholder):
        return self.control(placeholder, MENU)["options"]


class Result:
    def __init__(self, user, raw, actor=None):
        assert raw.acknowledged, "the interaction would have failed"
        self._user = user
        self._actor = actor or user.member  # a form opened in a DM is submitted from there
        self._raw = raw
        self.form = raw.modal
        if self.form:
            check_form(self.form)
        replies = [*filter(None, [raw.response]), *raw.followups]
        self.message = Message(user.server, replies[-1]._message) if replies else None

    @property
    def text(self):
        return self.message.text

    @property
    def refusal(self):
        assert self.message.private and self.text.startswith("🚫"), self.text
        return self.text

    def field(self, name):
        """Its options are the same whether it is a menu or a radio group."""
        field = matching(controls_of(self.form["components"]), "custom_id", name)
        return field | {"options": [each for each in field.get("options", ()) if each["value"] != NO_CHOICE]}

    async def submit(self, **given):
        assert self.form, self.text
        given = {k: [each.member for each in v] if k == "players" else v for k, v in given.items()}
        return self._user.result(await self._actor.submit_modal(self._raw, form_answers(self.form, given)))


class User:
    def __init__(self, server, member):
        self.server = server
        self.member = member
        self.id = member.id
        self.inputs = 0

    @property
    def dms(self):
        channel_id = self.server.env.backend.dm_channels.get(self.id)
        return self.server.messages(channel_id) if channel_id else []

    def result(self, raw, actor=None):
        self.inputs += 1
        return Result(self, raw, actor)

    async def slash(self, command, /, *, at=None, **options):
        options = {name: value.member if isinstance(value, User) else value for name, value in options.items()}
        return self.result(await self.member.slash(at or self.server.channel, command, **options))

    async def slash_in_dm(self, command):
        return self.result(await self.member.user.slash(command))

    async def complete(self, command, option, typed):
        choices = await self.member.autocomplete(self.server.channel, command, option, typed)
        assert len(choices) <= 25
        return [choice["value"] for choice in choices]

    async def click(self, label, on=None):
        on = on or self.server.board
        return await self.use(on, on.control(label))

    async def pick(self, placeholder, label, on=None):
        on = on or self.server.board
        return await self.use(
            on, on.control(placeholder, MENU), matching(on.options(placeholder), "label", label)["value"]
        )

    async def use(self, message, control, value=None):
        """Works for a control that has since been removed too, as it does in a client that lags."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        in_dm = self.server.env.backend.get_channel(message.stored.channel_id).guild_id is None
        actor = self.member.user if in_dm else self.member
        return self.result(
            await actors._component_interaction(actor, message.stored, data | ({"values": [value]} if value else {})),
            actor,
        )

    async def tool(self, label, **answers):
        """Use one of the GM tools."""
        result = await self.click(label, (await self.click("GM tools")).message)
        return await result.submit(**answers) if result.form else result

    async def claim(self, count=None):
        """From the latest DM. With no count, the true one."""
        card = self.dms[-1]
        if count is None or any(label.removesuffix(" (true)") == f"Claim {count}" for label in card.labels):
            return await self.click("(true)" if count is None else f"Claim {count}", card)
        return await self.pick("claim", f"Claim {count}", card)


class Server:
    def __init__(self, path, seed=0, url=None):
        self.url = url or f"sqlite:///{path}"
        self.dice = ScriptedDice(seed)

    async def __aenter__(self):
        self.env = simulated_discord(await self._new_bot())
        await self.env.start()
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.kess, self.bram = (self.user(name) for name in ("Morgan", "Kess", "Bram"))
        await self.env.settle()
        return self

    async def __aexit__(self, *_):
        await self.env.shutdown()
        await self._close_bot()
        self.env.raise_errors()
        for messages in self.env.backend.messages.values():
            for message in messages.values():
                if not message.flags & _LOADING:
                    check_message(Message(self, message).parts)
                assert not message.mention_everyone and not message.ping_role_ids

    async def restart(self):
        old = self.bot
        await self.env.restart_bot(await self._new_bot())
        await old.database.close()

    def user(self, name, **options):
        return User(self, self.guild.add_member(self.env.create_user(name), **options))

    def messages(self, channel_id=None):
        stored = self.env.backend.messages.get(channel_id or self.channel.id, {})
        return [Message(self, each) for each in sorted(stored.values(), key=lambda m: m.id) if not each.is_ephemeral]

    @property
    def board(self):
        return self.board_in(self.channel)

    def board_in(self, channel):
        boards = [each for each in self.messages(channel.id) if "GM tools" in each.labels or "🏁" in each.text]
        return boards[-1]

    @property
    def story(self):
        return "\n".join(each.text for each in self.messages())

    async def thread(self, name="side scene", parent=None):
        parent = parent or self.channel
        thread = await self.bot.get_channel(parent.id).create_thread(name=name, type=discord.ChannelType.public_thread)
        await self.env.settle()
        return next(each for each in parent.threads if each.id == thread.id)

    async def let_manage_channels(self, user, channel=None):
        """In one channel, or in all."""
        backend, right = self.env.backend, discord.Permissions(manage_channels=True)
        if channel:
            backend.set_overwrite(channel.id, Overwrite(user.id, OverwriteType.MEMBER, right.value, 0))
        else:
            backend.add_member_role(self.guild.id, user.id, self.guild.create_role("Builders", permissions=right).id)
        await self.env.settle()

    async def rename(self, user, nick):
        self.env.backend.edit_member(self.guild.id, user.id, {"nick": nick})
        await self.env.settle()

    def close_dms(self, user):
        path = f"/channels/{user.member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=50007, times=None)

    async def _new_bot(self):
        self.bot = Setpiece(await Database(self.url).open(), self.dice)
        return self.bot

    async def _close_bot(self):
        await self.bot.close()
        await self.bot.database.close()
