"""Workbooks, such as .xlsx and .ods files, read by a process of their own."""

import json
import os
import subprocess
import sys

from engine.campaign.roster import unpack_workbook
from engine.refusal import Refusal

_SECONDS = 20  # on the clock, for a busy host; the process limits its own work


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0"))


def sheets(data: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet that shows, by its name."""
    command = (sys.executable, "-S", "-P", unpack_workbook.__file__)
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        done = subprocess.run(command, input=data, env=environment, capture_output=True, timeout=_SECONDS, check=True)
    except subprocess.SubprocessError as failure:
        if getattr(failure, "returncode", None) == unpack_workbook.UNREADABLE:
            raise Refusal(
                "That file isn't a workbook that the bot can open. It may be damaged, or have a password. "
                "Save it as .xlsx or .ods, and import that."
            ) from None
        raise Refusal(
            "That workbook holds far more than a roster can. Copy just the roster's cells into a new one."
        ) from None
    found: dict[str, list[list[str]]] = json.loads(done.stdout)
    return found
