"""The stand-in's gateway: a session for each shard, which outlives a dropped socket as Discord's do."""

import asyncio
import contextlib
import json
from collections import defaultdict, deque

from aiohttp import web

_RESUMABLE = 4000


class Session:
    def __init__(self, socket):
        self.socket = socket
        self.sequence = 0
        self.recent = deque(maxlen=200)
        self.unanswered = set()
        self.ended = False

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": 0, "t": event, "s": self.sequence, "d": data})
        self.recent.append((self.sequence, frame))
        with contextlib.suppress(ConnectionError):
            if self.socket is not None:
                await self.socket.send_str(frame)


class Gateway:
    def __init__(self, shard_count, ready, on_end):
        self.shard_count = shard_count
        self.sessions = {}
        self.up = defaultdict(asyncio.Event)  # by shard
        self.accepting = asyncio.Event()  # clear it to keep the bot from connecting
        self.accepting.set()
        self.identified = None
        self.resumes = 0
        self._ready = ready
        self._on_end = on_end

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shard_count if guild_id else 0

    async def session(self, shard):
        while shard not in self.sessions:
            await self.up[shard].wait()
        return self.sessions[shard]

    async def drop(self, shard=0):
        """What is dispatched before the bot is back is replayed to it."""
        session = self.sessions[shard]
        socket, session.socket = session.socket, None
        await socket.close(code=_RESUMABLE)

    async def serve(self, request):
        await self.accepting.wait()
        socket, shard = web.WebSocketResponse(compress=False), None
        await socket.prepare(request)
        try:
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40000}})
            async for frame in socket:
                sent = json.loads(frame.data) if frame.type is web.WSMsgType.TEXT else {"op": None}
                if sent["op"] == 1:
                    await socket.send_json({"op": 11})
                elif sent["op"] == 2:
                    shard = sent["d"].get("shard", [0])[0]
                    await self._identify(socket, shard, sent["d"])
                elif sent["op"] == 6:
                    shard = int(sent["d"]["session_id"])
                    await self._resume(socket, self.sessions[shard], sent["d"]["seq"])
        except ConnectionError:
            pass
        finally:
            if shard in self.sessions and self.sessions[shard].socket is socket:
                self.up[shard].clear()
                session = self.sessions.pop(shard)
                session.ended = True
                for interaction in session.unanswered:
                    interaction.settled.set()
                self._on_end()
        return socket

    async def _identify(self, socket, shard, identity):
        assert identity.get("shard", [0, 1])[1] == self.shard_count
        self.identified, session = identity, Session(socket)
        await session.dispatch("READY", {**self._ready(), "session_id": str(shard), "shard": [shard, self.shard_count]})
        self.sessions[shard] = session
        self.up[shard].set()

    async def _resume(self, socket, session, seen):
        session.socket, self.resumes = socket, self.resumes + 1
        for frame in [frame for sequence, frame in session.recent if sequence > seen]:
            await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
