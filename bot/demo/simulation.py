"""simcord, and its preview extended to several channels and DMs. Every use of its private names is here."""

import functools
import re
from collections.abc import Mapping, Sequence
from importlib.resources import files
from typing import Any

import discord
from simcord import ChannelHandle, Env, MemberActor
from simcord.preview import Preview, _markdown, _messages
from simcord.preview._server import PreviewServer

from engine.records import record

_ADDITIONS = {"/app.js": ("places.js", "following.js", "contact.js"), "/preview.css": ("places.css",)}
_expand_quotes = _markdown._discord_multiline_quotes
_names_in_reach = _messages._markdown_context


def _discord_quotes(text: str) -> str:
    """In Discord a quote ends with its last marked line. The preview's Markdown would run it on."""
    return re.sub(r"^(> .*\n)(?=[^>\n])", r"\1\n", _expand_quotes(text), flags=re.MULTILINE)


def _with_every_channel(preview: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
    """The preview would leave a channel that a DM mentions as a number."""
    channels = {str(each.id): each.name for each in preview.env.backend.channels.values() if each.guild_id}
    return {**_names_in_reach(preview, *args, **kwargs), "channels": channels, "channel_ids": list(channels)}


_markdown._discord_multiline_quotes = _discord_quotes
_markdown._FIELD_POLICIES["embed_description"] = _markdown._FIELD_POLICIES["message"]  # small text, and mentions
_messages._markdown_context = _with_every_channel


def simulated_discord(bot: discord.Client) -> Env:
    env = Env(bot, settle_timeout=30)
    env.backend.bot_user.name = "Setpiece"
    # By default it polls every 50 ms for the bot to go quiet.
    env._settle_internal = functools.partial(env._settle_internal, idle=0.0005)  # type: ignore[method-assign]
    return env


@record
class _Vantage:
    """One person looking at one channel."""

    viewer: Any
    channel: ChannelHandle
    label: str

    @property
    def id(self) -> str:
        return f"{self.viewer.id}-{self.channel.id}"


class _Server(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for name in _ADDITIONS.get(request.path, ()):
            response.text += files("bot.demo").joinpath(name).read_text("utf-8")
        return response


class Browser(Preview):
    """The preview knows one channel and a list of viewers. Here each "viewer" is a person in a place."""

    def __init__(self, env: Env, people: Mapping[str, MemberActor], channels: Sequence[ChannelHandle]) -> None:
        super().__init__(
            env,
            channels[0],
            tuple(people.values()),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Server(self)
        self._vantages = {
            vantage.id: vantage
            for name, person in people.items()
            for vantage in (
                *(_Vantage(person, channel, f"{name} in #{channel.name}") for channel in channels),
                _Vantage(person.user, person.user.dm_channel, f"{name} in DMs"),
            )
        }

    def _viewer(self, viewer_id: Any) -> Any:
        return self._vantages[viewer_id].viewer

    def _open_page(self, viewer_id: Any = None, target_id: Any = None) -> Any:
        self.channel = next(iter(self._vantages.values())).channel
        return super()._open_page()

    def _prepare_action(self, page: Any, kind: str, body: Mapping[str, Any]) -> Any:
        vantage = self._vantages[body["viewer_id"] if kind == "viewer" else self._place_of(page)]
        self.channel, page.channel_id = vantage.channel, vantage.channel.id
        run = super()._prepare_action(page, kind, body)

        async def run_and_show_everyone(action: Any, cursor: int) -> Any:
            result = await run(action, cursor)
            if action.dispatched and kind != "autocomplete_command":
                for other in [each for each in self._pages.values() if each not in (page, self._python)]:
                    self._publish(other, reason="refresh")
            return result

        return run_and_show_everyone

    def _publish_message_pages(self, *, reason: Any = "action") -> None:
        """The other pages follow in `run_and_show_everyone`."""
        if self._action_page is not None:
            self._publish(self._action_page, reason=reason)

    def _page_payload(self, page: Any) -> dict[str, Any]:
        viewers = [{"id": each.id, "name": each.label} for each in self._vantages.values()]
        return {**super()._page_payload(page), "viewers": viewers, "viewerId": self._place_of(page)}

    def _place_of(self, page: Any) -> str:
        return f"{page.viewer.id}-{page.channel_id}"
