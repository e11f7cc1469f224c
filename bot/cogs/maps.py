"""Preparing, listing and deleting maps, for any kind of scene that has them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from bot.cards.card import Button, Card, Part, card, row
from bot.cards.controls import Route, SceneView
from bot.cards.form import Field, Form
from bot.cards.text import bold, clip, code_block, lines, plain
from bot.cogs.scene_controls import on_scene, visit
from bot.delivery.views import view_of
from bot.interactions.request import Request
from bot.interactions.router import Routes
from engine.records import record
from engine.ref import Ref
from engine.service.fields import Fields
from engine.service.maps import MapLibrary, Named

M = TypeVar("M", bound=Named)


@record
class MapCommands(Generic[M]):
    library: MapLibrary[M]
    move: type  # the one that puts a map into a scene
    form_route: Route
    menu_route: Route
    parse: Callable[[Fields], M]
    fields: Callable[[M | None], list[Field]]
    summary: Callable[[M], str]
    map_card: Callable[[M, str, Part], Card]
    menu: Callable[[SceneView[Any], list[M]], Card]

    @property
    def routes(self) -> Routes:
        return {self.form_route: self._form, self.menu_route: on_scene(self._menu)}

    async def names(self, request: Request) -> list[str]:
        return [each.name for each in await request.run(self.library.available)]

    async def prepare(self, request: Request, name: str | None) -> None:
        start_from = await request.run(self.library.to_edit, name)
        await request.ask(self._map_form(start_from, self.library.stamp(start_from)))

    async def show_list(self, request: Request) -> None:
        maps, kind = await request.run(self.library.available), self.library.kind
        listing = lines("### Maps", *(f"{bold(each.name)} · {plain(self.summary(each))}" for each in maps))
        await request.private(card(listing, f"-# A GM prepares one with /{kind} map, and plays it with /{kind} start."))

    async def delete(self, request: Request, name: str) -> None:
        deleted = await request.run(self.library.delete, name)
        await request.private(
            card(f"🗑️ {bold(deleted.name)} is deleted. It was:", code_block(clip(self.library.text(deleted), 3800)))
        )

    async def _form(self, request: Request, opened: str) -> None:
        if not request.is_form:
            start_from = await request.run(self.library.stamped, opened) if opened and not request.draft else None
            return await request.ask(self._map_form(start_from, opened))
        saved = await request.run(self.library.save, self.parse(request.answers()), opened)
        note = f"-# Kept in this campaign. Play it with /{self.library.kind} start."
        edit = Button("Edit", f"{self.form_route}:{self.library.stamp(saved)}")
        return await request.conclude(self.map_card(saved, note, row(edit)))

    def _map_form(self, start_from: M | None, opened: str) -> Form:
        return Form(f"{self.form_route}:{opened}", "Prepare a map", tuple(self.fields(start_from)))

    async def _menu(self, request: Request, which: Ref, _: str) -> None:
        scene = (await visit(request, which, self.move))[0]
        await request.private(self.menu(view_of(scene), await request.run(self.library.available)))
