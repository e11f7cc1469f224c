"""Requests and replies as they cross the socket."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from aiohttp import web


@dataclass
class Sent:
    """What one request holds."""

    path: dict
    body: dict | list
    names: list
    uploads: list

    @classmethod
    def read(cls, raw, path):
        if raw[:2] != b"--":
            return cls(path, json.loads(raw or b"{}"), [], [])
        payload, *files = (each[:-2].partition(b"\r\n\r\n") for each in raw.split(raw.partition(b"\r\n")[0])[1:-1])
        names = [re.search(rb'filename="(.*?)"', headers)[1].decode() for headers, _, _ in files]
        return cls(path, json.loads(payload[2]), names, [content for _, _, content in files])


def record(request, sent):
    """Add a line of JSON to the file that LOOPBACK_RECORD names, if it names one."""
    if name := os.environ.get("LOOPBACK_RECORD"):
        line = {"method": request.method, "path": request.path.removeprefix("/api"), "body": sent.body}
        with Path(name).open("ab", buffering=0) as recording:
            recording.write(json.dumps({**line, "files": sent.names}).encode() + b"\n")


def reply(data, status=200):
    # discord.py reads JSON only from exactly this content type, and retries a 429 only if it has a Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def failure(error, retry_after=0):
    return reply({"message": "Failed", "code": error[1], "retry_after": retry_after}, error[0])
