"""Preparing, listing and deleting maps, for any kind of scene that has them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from bot.cards.card import Card, card
from bot.cards.controls import Route, SceneView
from bot.cards.form import Field, Form
from bot.cards.text import bold, lines, plain
from bot.cogs.common import Context, Routes
from engine.records import record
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
    map_card: Callable[[M, str], Card]
    menu: Callable[[SceneView[Any], list[M]], Card]

    @property
    def routes(self) -> Routes:
        return {self.form_route: self._form, self.menu_route: self._menu}

    async def names(self, context: Context) -> list[str]:
        return [each.name for each in await context.run(self.library.available)]

    async def prepare(self, context: Context, name: str | None) -> None:
        await self._ask(context, await context.run(self.library.to_edit, name))

    async def show_list(self, context: Context) -> None:
        maps, kind = await context.run(self.library.available), self.library.kind
        listing = lines("### Maps", *(f"{bold(each.name)} · {plain(self.summary(each))}" for each in maps))
        await context.private(card(listing, f"-# A GM prepares one with /{kind} map, and plays it with /{kind} start."))

    async def delete(self, context: Context, name: str) -> None:
        deleted = await context.run(self.library.delete, name)
        await context.private(card(f"🗑️ {bold(deleted.name)} is deleted."))

    async def _form(self, context: Context, _: str) -> None:
        if not context.is_form:
            return await self._ask(context, None)
        saved = await context.run(self.library.save, self.parse(context.answers()))
        note = f"-# Kept in this campaign. Play it with /{self.library.kind} start."
        return await context.conclude(self.map_card(saved, note))

    async def _ask(self, context: Context, start_from: M | None) -> None:
        await context.ask(Form(f"{self.form_route}:", "Prepare a map", tuple(self.fields(start_from))))

    async def _menu(self, context: Context, scene_id: str) -> None:
        scene, _ = await context.visit_to(int(scene_id), self.move)
        await context.private(self.menu(SceneView(scene.id, scene.view()), await context.run(self.library.available)))
