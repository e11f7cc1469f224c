"""A small stand-in for Discord's gateway and REST API, on real sockets."""

import asyncio
import itertools
import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.loopback import faults
from tests.loopback.gateway import Gateway, Session
from tests.loopback.stored_messages import Messages
from tests.support.messages import check_limits, text_in

TOKEN, BOT_ID, GUILD_ID = "good-token", 900, 800
EPHEMERAL = 64
COMMAND, CLICK, TYPING, FORM = 2, 3, 4, 5  # types of interaction
MESSAGE, THINKING, DEFERRED, UPDATE, MODAL = 4, 5, 6, 7, 9  # types of first answer

# The kinds of call. A "response" is a first answer, and a "followup" is any later use of its token.
RATIONED = ("post", "edit", "open_dm")  # these count towards a bot's 50 a second
ANSWERS = ("response", "followup")


def user_payload(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


BOT = user_payload(BOT_ID, "Setpiece")


def reply(data, status=200):
    # discord.py reads JSON only from exactly this content type, and retries a 429 only if it has a Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def failure(error, retry_after=0):
    return reply({"message": "Failed", "code": error[1], "retry_after": retry_after}, error[0])


@dataclass
class Sent:
    """What one request holds."""

    path: dict
    body: dict
    names: list
    uploads: list

    @classmethod
    def read(cls, raw, path):
        if raw[:2] != b"--":
            return cls(path, json.loads(raw), [], [])
        payload, *files = (each[:-2].partition(b"\r\n\r\n") for each in raw.split(raw.partition(b"\r\n")[0])[1:-1])
        names = [re.search(rb'filename="(.*?)"', headers)[1].decode() for headers, _, _ in files]
        return cls(path, json.loads(payload[2]), names, [content for _, _, content in files])


@dataclass(eq=False)
class Interaction:
    session: Session
    channel_id: int
    original: dict | None  # the message that its token edits
    sent_at: float = field(default_factory=time.perf_counter)
    answer: dict | None = None  # stays None if the bot died or the answer failed
    seconds: float | None = None
    replies: list = field(default_factory=list)
    upload: bytes | None = None  # the first file of its latest answer that had one
    settled: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def type(self):
        return self.answer and self.answer["type"]

    @property
    def redrew(self):
        return self.type == UPDATE and "components" in self.answer["data"]

    @property
    def text(self):
        return "\n".join(text_in(each) for each in self.replies)

    @property
    def refused(self):
        return "🚫" in self.text


class Channel:
    def __init__(self):
        self.guild_id = GUILD_ID
        self.parent_id = None  # of a thread
        self.messages = {}  # the public ones, oldest first
        self.nonces = {}
        self.faults = []
        self.calls = Counter()
        self.watchers = set()  # events, set after each call


class DiscordServer:
    """A user's DM channel has their id."""

    def __init__(self, shard_count=1, *, checked=True):
        self.gateway = Gateway(shard_count, self._ready, lambda: [*map(_wake, self.channels.values())])
        self.channels = defaultdict(Channel)
        self.calls = Counter()
        self.answer_times = []  # seconds from each interaction to its first answer
        self.answer_types = Counter()
        self.bytes_received = 0
        self.rejected = []  # messages that broke one of Discord's limits
        self.commands = []
        self.syncs = 0
        self.connections_left = 1000
        self.open = asyncio.Event()  # clear it to hold back every new interaction
        self.open.set()
        self._checked = checked
        self._ids = itertools.count(10**18)
        self._interactions = {}
        self._messages = Messages(self.new_id, checked)
        self.files = self._messages.files

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        message = "/api/channels/{channel}/messages"
        app.add_routes(
            [
                web.get("/gateway", self.gateway.serve),
                web.get("/files/{name}", self._file),
                web.get("/api/gateway/bot", self._allowance),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{app}/commands", self._sync),
                web.post("/api/users/@me/channels", self._call("open_dm", self._open_dm)),
                web.post(message, self._call("post", self._post)),
                web.patch(message + "/{message}", self._call("edit", self._patch)),
                web.post("/api/interactions/{id}/{token}/callback", self._call("response", self._callback)),
                web.post("/api/webhooks/{app}/{token}", self._call("followup", self._follow_up)),
                web.patch("/api/webhooks/{app}/{token}/messages/@original", self._call("followup", self._amend)),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self._messages.files_url = f"http://127.0.0.1:{self.port}/files"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.rejected

    @property
    def rationed_calls(self):
        return sum(self.calls[kind] for kind in RATIONED)

    def new_id(self):
        return next(self._ids)

    def new_channel(self, *, shard=0, parent_id=None):
        channel_id = self.new_id()
        self.channels[channel_id].guild_id = GUILD_ID + (shard << 22)
        self.channels[channel_id].parent_id = parent_id
        return channel_id

    def history(self, channel_id):
        return list(self.channels[channel_id].messages.values())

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

    async def interact(self, user, channel_id, kind, data, message=None):
        """Waits for the shard to be up, and then for the first answer, its failure, or the bot's death."""
        channel, in_dm = self.channels[channel_id], str(channel_id) == user["id"]
        await self.open.wait()
        session = await self.gateway.session(self.gateway.shard_of(None if in_dm else channel.guild_id))
        await self.open.wait()
        interaction_id = str(self.new_id())
        token = f"secret-{interaction_id}"
        record = self._interactions[token] = Interaction(session, channel_id, message)
        if len(self._interactions) > 20_000:
            del self._interactions[next(iter(self._interactions))]
        member = {"user": user, "roles": [], "flags": 0, "permissions": "3072"}
        payload = {
            "id": interaction_id,
            "token": token,
            "application_id": str(BOT_ID),
            "type": kind,
            "version": 1,
            "data": data,
            "channel": {"id": str(channel_id), "type": 1} if in_dm else _guild_channel(channel_id, channel),
            "app_permissions": "274877959168",
            "attachment_size_limit": 10 * 2**20,
            **({"user": user} if in_dm else {"guild_id": str(channel.guild_id), "member": member}),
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
            sent = Sent.read(raw or b"{}", request.match_info)
            body, found = sent.body, sent.path
            record = self._interactions[found["token"]] if kind in ANSWERS else None
            channel_id = record.channel_id if record else int(found.get("channel") or body["recipient_id"])
            channel = self.channels[channel_id]
            self.calls[kind] += 1
            channel.calls[kind] += 1
            self.bytes_received += len(raw)
            if sent.uploads:
                self.calls["upload"] += 1
                if record and "picture.png" not in sent.names:
                    record.upload = sent.uploads[0]
            try:
                if fault := next((each for each in channel.faults if each.meets(kind)), None):
                    fault.hits += 1
                    if fault.held:
                        _wake(channel)
                        await fault.lifted.wait()
                    if fault.error:
                        if fault.applied:
                            apply(record or channel_id, sent)
                        return failure(fault.error, fault.retry_after)
                return apply(record or channel_id, sent)
            except AssertionError as error:
                self.rejected.append((error, body))
                return failure((400, 50035))
            finally:
                if kind == "response":
                    record.settled.set()
                _wake(channel)

        return handle

    def _ready(self):
        return {"user": BOT, "guilds": [], "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway"}

    async def _allowance(self, _):
        limit = {"total": 1000, "remaining": self.connections_left, "reset_after": 3_600_000, "max_concurrency": 1}
        url = self._ready()["resume_gateway_url"]
        return reply({"url": url, "shards": self.gateway.shard_count, "session_start_limit": limit})

    async def _file(self, request):
        return web.Response(body=self.files[request.match_info["name"]])

    async def _me(self, request):
        return reply(BOT) if request.headers["Authorization"] == f"Bot {TOKEN}" else failure((401, 0))

    async def _application(self, _):
        about = {"name": "Setpiece", "description": "", "icon": None, "verify_key": "", "flags": 0}
        return reply({"id": str(BOT_ID), "owner": BOT, "bot_public": True, "bot_require_code_grant": False, **about})

    async def _sync(self, request):
        self.commands, self.syncs = await request.json(), self.syncs + 1
        return reply([{**each, "id": "1", "application_id": str(BOT_ID)} for each in self.commands])

    def _open_dm(self, user_id, *_):
        return reply({"id": str(user_id), "type": 1, "recipients": [user_payload(user_id, "someone")]})

    def _post(self, channel_id, sent):
        nonces, nonce = self.channels[channel_id].nonces, sent.body["nonce"]
        assert len(str(nonce)) <= 25 and sent.body["enforce_nonce"]
        if nonce not in nonces:
            nonces[nonce] = self._create(channel_id, sent.body, sent.uploads)
        return reply(nonces[nonce])

    def _patch(self, channel_id, sent):
        message = self.channels[channel_id].messages.get(sent.path["message"])
        return (
            reply(self._messages.edit(message, sent.body, sent.uploads)) if message else failure(faults.UNKNOWN_MESSAGE)
        )

    def _callback(self, record, sent):
        if record.answer:
            return failure(faults.ALREADY_ANSWERED)
        kind, data = sent.body["type"], sent.body.setdefault("data", {})
        if kind in (MESSAGE, THINKING):
            record.original = self._create(record.channel_id, data, sent.uploads, empty=kind == THINKING)
            record.replies.append(record.original)
        elif kind == UPDATE:
            self._messages.edit(record.original, data, sent.uploads)
        elif kind == MODAL and self._checked:
            assert 1 <= len(data["components"]) <= 5 and len(data["custom_id"]) <= 100
            check_limits(data["components"])
        record.answer, record.seconds = sent.body, time.perf_counter() - record.sent_at
        self.answer_times.append(record.seconds)
        self.answer_types[kind] += 1
        about = {"id": sent.path["id"], "type": 3, "response_message_id": record.original and record.original["id"]}
        made = {"message": record.original} if kind in (MESSAGE, UPDATE) else {}
        return reply({"interaction": about, "resource": {"type": kind, **made}})

    def _follow_up(self, record, sent):
        if record.type == THINKING and not record.original["components"]:
            return self._amend(record, sent)  # with the visibility that it has already
        record.replies.append(self._create(record.channel_id, sent.body, sent.uploads))
        return reply(record.replies[-1])

    def _amend(self, record, sent):
        return reply(self._messages.edit(record.original, sent.body, sent.uploads))

    def _create(self, channel_id, body, uploads, *, empty=False):
        message = {"id": str(self.new_id()), "channel_id": str(channel_id), "author": BOT, "type": 0}
        message |= {"content": "", "embeds": [], "components": [], "attachments": [], "flags": body.get("flags", 0)}
        if not empty:
            self._messages.edit(message, body, uploads)
        message["pinged"] = [int(each) for each in body.get("allowed_mentions", {}).get("users", ())]
        if not message["flags"] & EPHEMERAL:
            self.channels[channel_id].messages[message["id"]] = message
        return message


def _wake(channel):
    for each in channel.watchers:
        each.set()


def _guild_channel(channel_id, channel):
    common = {"id": str(channel_id), "name": "table", "guild_id": str(channel.guild_id)}
    if channel.parent_id is None:
        return {**common, "type": 0, "position": 0}
    about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    counts = {"message_count": 0, "member_count": 0, "thread_metadata": about}
    return {**common, **counts, "type": 11, "parent_id": str(channel.parent_id), "owner_id": str(BOT_ID)}
