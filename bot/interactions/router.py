"""Every click and every submitted form, sent to its handler by the start of its id."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any

import discord

from bot.cards.card import card
from bot.cards.controls import Route
from bot.interactions.request import Postponed, Request

# A handler is given the rest of the id.
RouteHandler = Callable[[Request, str], Awaitable[None]]
Routes = Mapping[str, RouteHandler]

_DRAFTS_KEPT = 500


class Router:
    def __init__(self, routes: Routes, unknown: RouteHandler) -> None:
        self._routes = {**routes, Route.CONSENT: _consent, Route.CANCEL: _cancel}
        self._unknown = unknown
        # Each user's last refused form. The refusal shows their text too, so a restart loses none of it.
        self._drafts: dict[int, tuple[str, Mapping[str, Any]]] = {}

    async def route(self, interaction: discord.Interaction[Any]) -> None:
        request = Request(interaction)
        user_id, control = request.caller.person.id, request.data["custom_id"]
        if control.startswith(f"{Route.AGAIN}:"):
            control = control.partition(":")[2]
            form_id, answers = self._drafts.get(user_id, (None, None))
            request.draft, request.reopening = answers if form_id == control else None, True
        route, _, rest = control.partition(":")
        was_form, handler = request.is_form, self._routes.get(route, self._unknown)
        if request.data.get("values") == []:
            handler = _cleared
        await request.handle(lambda each: handler(each, rest))
        if was_form:
            self._drafts.pop(user_id, None)
            if request.refused:
                self._drafts[user_id] = (control, request.answers())
            if len(self._drafts) > _DRAFTS_KEPT:
                del self._drafts[next(iter(self._drafts))]


async def _consent(request: Request, key: str) -> None:
    postponed = request.previews.take(request.caller.person.id, key, Postponed)
    request.data, request.caller = postponed.data, replace(request.caller, consent=postponed.token)
    await request.update(card("✅ Confirmed."))
    await request.attempt(postponed.handler)


async def _cleared(_: Request, __: str) -> None:
    """Taking back a menu's pick, so as to make it again, asks for nothing."""


async def _cancel(request: Request, _: str) -> None:
    await request.update(card("Cancelled. Nothing changed."))
