"""The stand-in's channels, and the interactions that happen in them."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field

from tests.loopback.gateway import Session
from tests.loopback.portal import BOT_ID, INVITED_WITH
from tests.support.messages import text_in

GUILD_ID = 800
MEMBER, MANAGER = "3072", "3120"  # permissions; the second adds Manage Server and Manage Channels
MESSAGE, THINKING, DEFERRED, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9  # types of first answer
TEXT_CHANNEL, DM, GROUP_DM, THREAD, PRIVATE_THREAD, FORUM = 0, 1, 3, 11, 12, 15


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
        return "\n".join(map(text_in, self.replies))

    @property
    def refused(self):
        return "🚫" in self.text


class Channel:
    def __init__(self, guild_id=None, kind=DM, parent_id=None):
        self.guild_id = guild_id
        self.type = kind
        self.parent_id = parent_id  # of a thread
        self.has_bot = kind not in (GROUP_DM, PRIVATE_THREAD)  # using a command there doesn't add it
        self.messages = {}  # the public ones, oldest first
        self.nonces = {}
        self.faults = []
        self.calls = Counter()
        self.watchers = set()  # events, set after each call

    def payload(self, channel_id):
        if self.guild_id is None:
            return {"id": str(channel_id), "type": self.type, "name": None, "owner_id": "1"}
        common = {"id": str(channel_id), "type": self.type, "name": "table", "guild_id": str(self.guild_id)}
        common["last_message_id"] = next(reversed(self.messages), None)
        if self.parent_id is None:
            return {**common, "position": 0}
        about = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
        counts = {"message_count": 0, "member_count": 0, "thread_metadata": about}
        return {**common, **counts, "parent_id": str(self.parent_id), "owner_id": str(BOT_ID)}

    def whereabouts(self, user, *, own_install=False, manages=False):
        """The parts of an interaction that say where it is, and whose install of the app it came through."""
        owners = {"1": user["id"]} if own_install else {"0": str(self.guild_id or 0)}
        about = {"authorizing_integration_owners": owners, "app_permissions": str(INVITED_WITH)}
        if self.guild_id is None:
            return {**about, "context": 1 if self.type == DM else 2, "user": user}
        member = {"user": user, "roles": [], "flags": 0, "permissions": MANAGER if manages else MEMBER}
        return {**about, "context": 0, "guild_id": str(self.guild_id), "member": member}

    def wake(self):
        for each in self.watchers:
            each.set()
