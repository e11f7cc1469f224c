"""A small stand-in for Discord's gateway and REST API, on real sockets. It refuses what Discord's docs forbid."""

import asyncio
import itertools
import time
from collections import Counter, defaultdict
from datetime import timedelta

from aiohttp import web
from discord.utils import time_snowflake, utcnow

from tests.loopback import faults, wire
from tests.loopback.channels import (
    CHOICES,
    GUILD_ID,
    MESSAGE,
    MODAL,
    TEXT_CHANNEL,
    THINKING,
    THREAD,
    UPDATE,
    Channel,
    Interaction,
)
from tests.loopback.gateway import Gateway
from tests.loopback.portal import BOT, BOT_ID, Portal, check_choices, user_payload
from tests.loopback.stored_messages import Messages
from tests.loopback.wire import Sent, failure, reply
from tests.support.messages import check_form

TOKEN = "good-token"
EPHEMERAL = 64
COMMAND, CLICK, TYPING, FORM = 2, 3, 4, 5  # types of interaction
NOWHERE = 0  # the channel, for faults and counts, of calls that are about none

# The kinds of call. A "response" is a first answer, and a "followup" is any later use of its token.
RATIONED = ("post", "edit", "read", "open_dm")  # these count towards a bot's 50 a second
_AGE = 2 * 10**18 - time_snowflake(utcnow() - timedelta(minutes=20))  # of an id whose token the bot takes for dead
ANSWERS = ("response", "followup")
_NEED_THE_BOT = ("post", "edit", "read", "delete")


class DiscordServer:
    """A user's DM channel has their id."""

    def __init__(self, shard_count=1, *, checked=True):
        self.gateway = Gateway(shard_count, self._ready, lambda: [each.wake() for each in self.channels.values()])
        self.portal = Portal()
        self.guilds = {GUILD_ID + (shard << 22) for shard in range(shard_count)}  # those that the bot is in
        self.channels = defaultdict(Channel)
        self.calls = Counter()
        self.answer_times = []  # seconds from each interaction to its first answer
        self.answer_types = Counter()
        self.bytes_received = 0
        self.rejected = []  # requests that broke one of Discord's rules
        self.honours_nonces = True
        self.connections_left = 1000
        self.open = asyncio.Event()  # clear it to hold back every new interaction
        self.open.set()
        self._checked = checked
        self.by_post = False  # as if clicks were so far apart that no token outlasted the next
        self._ids = itertools.count(2 * 10**18)
        self._interactions = {}
        self.messages = Messages(self.new_id, checked)
        self.files = self.messages.files

    async def __aenter__(self):
        channel, commands = "/channels/{channel}", "/applications/{app}/commands"
        message, token = f"{channel}/messages/{{message}}", "/webhooks/{app}/{token}"
        calls = [
            ("GET", "/gateway/bot", "ask", self._allowance),
            ("GET", "/users/@me", "ask", lambda *_: reply(BOT)),
            ("GET", "/users/@me/guilds", "ask", lambda *_: reply([*map(_guild, self.guilds)])),
            ("GET", "/oauth2/applications/@me", "ask", lambda *_: reply(self.portal.application())),
            ("GET", "/guilds/{guild}", "ask", self._guild),
            ("GET", commands, "ask", lambda *_: reply(self.portal.commands)),
            ("PUT", commands, "sync", lambda _, sent: reply(self.portal.sync(sent.body))),
            ("POST", "/users/@me/channels", "open_dm", self._open_dm),
            ("GET", channel, "read", self._channel),
            ("POST", f"{channel}/messages", "post", self._post),
            ("GET", message, "read", self._on_message(lambda found, _: reply(found))),
            ("PATCH", message, "edit", self._on_message(self._edit)),
            (
                "DELETE",
                message,
                "delete",
                self._on_message(lambda found, _: self.delete(found) or web.Response(status=204)),
            ),
            ("POST", "/interactions/{id}/{token}/callback", "response", self._callback),
            ("POST", token, "followup", self._follow_up),
            ("PATCH", f"{token}/messages/@original", "followup", self._amend),
        ]
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/gateway", self.gateway.serve), web.get("/files/{name}", self._file)])
        app.add_routes(web.route(method, f"/api{path}", self._call(*call)) for method, path, *call in calls)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.messages.files_url = f"http://127.0.0.1:{self.port}/files"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.rejected, str(self.rejected[0])[:2000]

    @property
    def commands(self):
        return self.portal.commands

    @property
    def rationed_calls(self):
        return sum(self.calls[kind] for kind in RATIONED)

    def new_id(self):
        return next(self._ids)

    def new_channel(self, *, shard=0, parent_id=None, guild_id=GUILD_ID, kind=None):
        channel_id, kind = self.new_id(), kind or (THREAD if parent_id else TEXT_CHANNEL)
        self.channels[channel_id] = Channel(guild_id and guild_id + (shard << 22), kind, parent_id)
        return channel_id

    async def join(self, guild_id):
        """Add the running bot to a server."""
        self.guilds.add(guild_id)
        await self.gateway.sessions[self.gateway.shard_of(guild_id)].dispatch("GUILD_CREATE", _guild(guild_id))

    def history(self, channel_id):
        return list(self.channels[channel_id].messages.values())

    def create(self, channel_id, body, uploads=(), *, empty=False, message_id=None):
        message = {"id": str(message_id or self.new_id()), "channel_id": str(channel_id), "author": BOT, "type": 0}
        message |= {"content": "", "embeds": [], "components": [], "attachments": [], "flags": body.get("flags", 0)}
        if not empty:
            self.messages.edit(message, body, uploads)
        message["pinged"] = [int(each) for each in body.get("allowed_mentions", {}).get("users", ())]
        if not message["flags"] & EPHEMERAL:
            self.channels[channel_id].messages[message["id"]] = message
        return message

    def delete(self, message):
        del self.channels[int(message["channel_id"])].messages[message["id"]]

    def fail(self, channel_id, kinds, error=None, **options):
        fault = faults.Fault(tuple(kinds.split()), error, **options)
        self.channels[channel_id].faults.append(fault)
        return fault

    async def until(self, condition, *channel_ids, seconds=30):
        """The condition's first true value. It is tried after each call in these channels."""
        if found := condition():
            return found
        changed = asyncio.Event()
        try:
            for each in channel_ids:
                self.channels[each].watchers.add(changed)
            async with asyncio.timeout(seconds):
                while not (found := condition()):
                    changed.clear()
                    await changed.wait()
            return found
        finally:
            for each in channel_ids:
                self.channels[each].watchers.discard(changed)

    async def interact(self, user, channel_id, kind, data, message=None, **standing):
        """Waits for the shard to be up, and then for the first answer, its failure, or the bot's death."""
        channel = self.channels[channel_id]
        await self.open.wait()
        session = await self.gateway.session(self.gateway.shard_of(channel.guild_id))
        await self.open.wait()
        interaction_id = str(self.new_id() - _AGE * self.by_post)
        token = f"secret-{interaction_id}"
        record = self._interactions[token] = Interaction(session, channel_id, message)
        if len(self._interactions) > 20_000:
            del self._interactions[next(iter(self._interactions))]
        payload = {
            "id": interaction_id,
            "token": token,
            "application_id": str(BOT_ID),
            "type": kind,
            "version": 1,
            "data": data,
            "channel": channel.payload(channel_id),
            "attachment_size_limit": 10 * 2**20,
            **channel.whereabouts(user, **standing),
            **({"message": message} if message else {}),
        }
        if not session.ended:
            session.unanswered.add(record)
            await session.dispatch("INTERACTION_CREATE", payload)
            async with asyncio.timeout(30):
                await record.settled.wait()
            session.unanswered.discard(record)
        return record

    def _call(self, kind, apply):
        async def handle(request):
            try:
                raw = await request.read()
            except ConnectionError:
                return failure(faults.OUTAGE)
            sent = Sent.read(raw, request.match_info)
            wire.record(request, sent)
            record = self._interactions[sent.path["token"]] if kind in ANSWERS else None
            if not record and request.headers["Authorization"] != f"Bot {TOKEN}":
                return failure(faults.BAD_TOKEN)
            named = sent.body["recipient_id"] if kind == "open_dm" else sent.path.get("channel", NOWHERE)
            channel = self.channels[channel_id := record.channel_id if record else int(named)]
            self._count(kind, channel, sent, len(raw))
            if record and sent.uploads and "picture.png" not in sent.names:
                record.upload = sent.uploads[0]
            try:
                return await self._through_faults(kind, channel, lambda: apply(record or channel_id, sent))
            except AssertionError as error:
                self.rejected.append((error, request.path, sent.body))
                return failure(faults.INVALID_BODY)
            finally:
                if kind == "response":
                    record.settled.set()
                channel.wake()

        return handle

    def _count(self, kind, channel, sent, size):
        self.calls[kind] += 1
        channel.calls[kind] += 1
        self.bytes_received += size
        if sent.uploads:
            self.calls["upload"] += 1

    async def _through_faults(self, kind, channel, apply):
        if kind in _NEED_THE_BOT and not (channel.has_bot and channel.guild_id in (None, *self.guilds)):
            return failure(faults.NO_ACCESS)
        if fault := next((each for each in channel.faults if each.meets(kind)), None):
            fault.hits += 1
            if fault.held:
                channel.wake()
                await fault.lifted.wait()
            if fault.error:
                if fault.applied:
                    apply()
                return failure(fault.error, fault.retry_after)
        return apply()

    def _ready(self):
        guilds = [{"id": str(each), "unavailable": True} for each in self.guilds]
        return {"user": BOT, "guilds": guilds, "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"}

    def _allowance(self, *_):
        limit = {"total": 1000, "remaining": self.connections_left, "reset_after": 3_600_000, "max_concurrency": 1}
        url = self._ready()["resume_gateway_url"]
        return reply({"url": url, "shards": self.gateway.shard_count, "session_start_limit": limit})

    async def _file(self, request):
        found = self.files.get(request.match_info["name"])
        return web.Response(body=found, status=404 if found is None else 200)

    def _guild(self, _, sent):
        guild_id = int(sent.path["guild"])
        return reply(_guild(guild_id)) if guild_id in self.guilds else failure(faults.UNKNOWN_GUILD)

    def _channel(self, channel_id, _):
        channel = self.channels[channel_id]
        return reply(channel.payload(channel_id)) if channel.guild_id else failure(faults.UNKNOWN_CHANNEL)

    def _open_dm(self, user_id, _):
        return reply({"id": str(user_id), "type": 1, "recipients": [user_payload(user_id, "someone")]})

    def _post(self, channel_id, sent):
        nonces, nonce = self.channels[channel_id].nonces, sent.body["nonce"]
        assert len(str(nonce)) <= 25 and sent.body["enforce_nonce"]
        if nonce not in nonces or not self.honours_nonces:
            nonces[nonce] = self.create(channel_id, sent.body, sent.uploads)
        return reply(nonces[nonce])

    def _on_message(self, apply):
        def find(channel_id, sent):
            message = self.channels[channel_id].messages.get(sent.path["message"])
            return apply(message, sent) if message else failure(faults.UNKNOWN_MESSAGE)

        return find

    def _edit(self, message, sent):
        return reply(self.messages.edit(message, sent.body, sent.uploads))

    def _callback(self, record, sent):
        if record.answer:
            return failure(faults.ALREADY_ANSWERED)
        kind, data = sent.body["type"], sent.body.setdefault("data", {})
        if kind in (MESSAGE, THINKING):
            record.original = self.create(record.channel_id, data, sent.uploads, empty=kind == THINKING)
            record.replies.append(record.original)
        elif kind == UPDATE:
            self.messages.edit(record.original, data, sent.uploads)
        elif kind == MODAL and self._checked:
            check_form(data)
        elif kind == CHOICES:
            check_choices(data["choices"])
        record.answer, record.seconds = sent.body, time.perf_counter() - record.sent_at
        self.answer_times.append(record.seconds)
        self.answer_types[kind] += 1
        about = {"id": sent.path["id"], "type": 3, "response_message_id": record.original and record.original["id"]}
        made = {"message": record.original} if kind in (MESSAGE, UPDATE) else {}
        return reply({"interaction": about, "resource": {"type": kind, **made}})

    def _follow_up(self, record, sent):
        assert record.type != THINKING or record.original["components"], "a follow-up to a deferral is deprecated"
        record.replies.append(self.create(record.channel_id, sent.body, sent.uploads))
        return reply(record.replies[-1])

    def _amend(self, record, sent):
        assert record.type != MODAL, "nothing says that a form leaves a message to edit"
        assert "components" in sent.body, "nothing says what an empty edit does"
        return self._edit(record.original, sent)


def _guild(guild_id):
    return {"id": str(guild_id), "name": "A server"}
