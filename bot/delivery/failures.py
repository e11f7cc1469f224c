"""The ways that a call to Discord fails."""

from enum import Enum, auto

import aiohttp
import discord

DISCORD_FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)

_UNKNOWN_CHANNEL, _ALREADY_ANSWERED, _EDIT_CAP = 10003, 40060, 30046
_OUT_OF_REACH = (_UNKNOWN_CHANNEL, 10004, 50001)  # with Unknown Guild and Missing Access


class Failure(Enum):
    PASSING = auto()
    BLOCKED = auto()  # until someone changes the server; Discord bans a bot that keeps trying
    NO_MESSAGE = auto()
    NO_CHANNEL = auto()

    @classmethod
    def of(cls, error: Exception) -> "Failure":
        if not isinstance(error, discord.HTTPException):
            return cls.PASSING
        if error.status >= 500 or error.status == 429 or error.code == _EDIT_CAP:
            return cls.PASSING
        if error.status == 404:
            return cls.NO_CHANNEL if error.code == _UNKNOWN_CHANNEL else cls.NO_MESSAGE
        return cls.BLOCKED


def is_out_of_reach(error: Exception) -> bool:
    """Whether Discord says that, for this bot, there is no such channel or server."""
    return isinstance(error, discord.HTTPException) and error.code in _OUT_OF_REACH


def is_rejection(error: Exception) -> bool:
    """Whether Discord objects to the message itself, so that another might be taken."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 413) and error.code != _ALREADY_ANSWERED
