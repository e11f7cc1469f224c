"""A small stand-in for Discord's gateway and REST API, on real sockets."""

import asyncio
import itertools
import json

from aiohttp import web

from tests.support.messages import check_limits

TOKEN, BOT_ID, GUILD_ID = "good-token", 900, 800
EPHEMERAL = 64


def user_payload(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


BOT = user_payload(BOT_ID, "Setpiece")


def reply(data, status=200):
    # discord.py reads JSON only from exactly this content type.
    return web.Response(body=json.dumps(data).encode(), status=status, content_type="application/json")


async def body_of(request):
    if request.content_type == "multipart/form-data":
        return json.loads((await request.post())["payload_json"])
    return await request.json()


class DiscordServer:
    def __init__(self):
        self.messages = {}
        self.commands = []
        self.syncs = 0
        self.identified = None
        self.connected = asyncio.Event()
        self._changed = asyncio.Condition()
        self._ids = itertools.count(10**18)
        self._sequence = itertools.count(1)
        self._interactions = {}
        self._nonces = {}

    async def __aenter__(self):
        app = web.Application(middlewares=[self._guard])
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/api/users/@me", self._me),
                web.get("/api/oauth2/applications/@me", self._application),
                web.put("/api/applications/{app}/commands", self._sync),
                web.post("/api/users/@me/channels", self._open_dm),
                web.post("/api/channels/{channel}/messages", self._post),
                web.patch("/api/channels/{channel}/messages/{message}", self._patch),
                web.post("/api/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/webhooks/{app}/{token}", self._follow_up),
                web.patch("/api/webhooks/{app}/{token}/messages/@original", self._edit_original),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def until(self, condition, seconds=10):
        async with asyncio.timeout(seconds), self._changed:
            return await self._changed.wait_for(condition)

    def history(self, channel_id):
        return [m for m in self.messages.values() if m["channel_id"] == str(channel_id) and not m["flags"] & EPHEMERAL]

    async def interact(self, user, channel_id, kind, data, message=None):
        """Send an interaction, and return its record once it is answered. A user's DM channel has their id."""
        token = str(next(self._ids))
        in_dm = str(channel_id) == user["id"]
        channel = {"id": str(channel_id), "type": 1} if in_dm else text_channel(channel_id)
        member = {"user": user, "roles": [], "flags": 0, "permissions": "3072"}
        record = self._interactions[token] = {"channel_id": channel_id, "original": message, "answer": None}
        await self._dispatch(
            "INTERACTION_CREATE",
            {
                "id": token,
                "token": token,
                "application_id": str(BOT_ID),
                "type": kind,
                "version": 1,
                "data": data,
                "channel": channel,
                "app_permissions": "274877959168",
                "attachment_size_limit": 10 * 2**20,
                **({"user": user} if in_dm else {"guild_id": str(GUILD_ID), "member": member}),
                **({"message": message} if message else {}),
            },
        )
        await self.until(lambda: record["answer"])
        return record

    @web.middleware
    async def _guard(self, request, handler):
        if request.path == "/api/users/@me" and request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        response = await handler(request)
        async with self._changed:
            self._changed.notify_all()
        return response

    async def _gateway(self, request):
        socket = self._socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40000}})
        async for frame in socket:
            sent = json.loads(frame.data)
            if sent["op"] == 1:
                await socket.send_json({"op": 11})
            elif sent["op"] == 2:
                self.identified = sent["d"]
                resume = f"ws://127.0.0.1:{self.port}/gateway"
                await self._dispatch(
                    "READY", {"user": BOT, "guilds": [], "session_id": "s", "resume_gateway_url": resume}
                )
                self.connected.set()
        return socket

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "t": event, "s": next(self._sequence), "d": data})

    async def _me(self, _):
        return reply(BOT)

    async def _application(self, _):
        about = {"name": "Setpiece", "description": "", "icon": None, "verify_key": "", "flags": 0}
        return reply({"id": str(BOT_ID), "owner": BOT, "bot_public": True, "bot_require_code_grant": False, **about})

    async def _sync(self, request):
        self.commands, self.syncs = await request.json(), self.syncs + 1
        return reply([{**each, "id": "1", "application_id": str(BOT_ID)} for each in self.commands])

    async def _open_dm(self, request):
        user_id = (await request.json())["recipient_id"]
        return reply({"id": str(user_id), "type": 1, "recipients": [user_payload(user_id, "someone")]})

    async def _post(self, request):
        body = await body_of(request)
        if body["nonce"] not in self._nonces:
            assert len(body["nonce"]) <= 25
            self._nonces[body["nonce"]] = self._create(request.match_info["channel"], body)
        return reply(self._nonces[body["nonce"]])

    async def _patch(self, request):
        return reply(self._edit(self.messages[request.match_info["message"]], await body_of(request)))

    async def _callback(self, request):
        record, body = self._interactions[request.match_info["token"]], await body_of(request)
        if body["type"] in (4, 5):
            record["original"] = self._create(record["channel_id"], body["data"])
        elif body["type"] == 7:
            self._edit(record["original"], body["data"])
        record["answer"] = body
        message_id = record["original"] and record["original"]["id"]
        return reply({"interaction": {"id": request.match_info["id"], "type": 3, "response_message_id": message_id}})

    async def _follow_up(self, request):
        return reply(
            self._create(self._interactions[request.match_info["token"]]["channel_id"], await body_of(request))
        )

    async def _edit_original(self, request):
        return reply(self._edit(self._interactions[request.match_info["token"]]["original"], await body_of(request)))

    def _create(self, channel_id, body):
        message = {"id": str(next(self._ids)), "channel_id": str(channel_id), "author": BOT, "type": 0, "content": ""}
        self.messages[message["id"]] = message
        message["flags"] = body.get("flags", 0)
        return self._edit(message, body)

    @staticmethod
    def _edit(message, body):
        message["components"] = body.get("components", [])
        check_limits(message["components"])
        return message


def text_channel(channel_id):
    return {"id": str(channel_id), "type": 0, "name": "table", "position": 0, "guild_id": str(GUILD_ID)}
