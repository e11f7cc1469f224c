"""What a control's id says, and drawing only those controls that the rules leave open."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from typing import Generic, TypeVar

from discord import ButtonStyle

from bot.cards.card import Button, Menu, Option
from bot.cards.form import Field, Form
from engine.records import record
from engine.ref import Ref
from engine.scene.table import Table
from engine.scene.view import DecisionId, View

P = TypeVar("P", covariant=True)

_COMMA = "\u2063"  # stands in for a comma inside a value; tidied names never hold it


class Route(StrEnum):
    """The start of an id. After a change to these or to the names of moves, a migration must have cards redrawn."""

    MOVE = "move"
    FORM = "form"  # a click opens the form, and the form makes the move
    SECRET = "secret"
    GM_TOOLS = "tools"
    DETAILS = "details"
    KEEP_TILT = "tilt"
    MAP_MENU = "maps"
    CHARACTER = "character"
    CHOOSE_GAME = "game"
    REMOVE_SHEET = "remove"
    MAP = "map"
    ENCOUNTER_MAP = "layout"
    ENCOUNTER_MAP_MENU = "layouts"
    ROSTER = "roster"
    SHEET = "sheet"
    NOTES = "notes"
    IMPORT = "import"
    DELETE = "delete"
    FORGET = "forget"
    CONSENT = "consent"
    CANCEL = "cancel"
    UNDO = "undo"
    HISTORY = "history"
    HELP = "help"
    AGAIN = "again"  # followed by the id of a form that was refused


def pack(**fields: object) -> str:
    """Fields of a move, for an id or a menu's value."""
    return ",".join(f"{name}={value}".replace(",", _COMMA) for name, value in fields.items() if value is not None)


def unpack(packed: str) -> dict[str, str]:
    fields = (field.partition("=") for field in packed.split(",") if field)
    return {name: value.replace(_COMMA, ",") for name, _, value in fields}


def decision_id(text: str) -> DecisionId:
    """Read the part of a control's id that names its decision."""
    return DecisionId(*map(int, text.split(".")))


@record
class SceneView(Generic[P]):
    """A view of a scene, and the means to draw its controls."""

    scene_id: int
    view: View[P]
    key: str = ""
    subject: int | None = None

    def about(self, subject: int) -> "SceneView[P]":
        """The same view, drawing the controls of one of several decisions that have the same moves."""
        return replace(self, subject=subject)

    @property
    def ref(self) -> Ref:
        return Ref(self.scene_id, self.key)

    @property
    def state(self) -> P:
        return self.view.state

    @property
    def table(self) -> Table:
        return self.view.table

    def button(
        self, move: type, label: str, style: ButtonStyle = ButtonStyle.secondary, /, **fields: object
    ) -> Button | None:
        control = self._id(Route.MOVE, move, fields)
        return Button(label, control, style) if control else None

    def opener(
        self, move: type, label: str, style: ButtonStyle = ButtonStyle.secondary, /, **fields: object
    ) -> Button | None:
        control = self._id(Route.FORM, move, fields)
        return Button(label, control, style) if control else None

    def menu(
        self, move: type, placeholder: str, options: Iterable[Option], route: Route = Route.MOVE, /, **fields: object
    ) -> Menu | None:
        """Each option's value is packed fields of the move. They are worked out only if the move is open."""
        control = self._id(route, move, fields)
        offered = tuple(options) if control else ()
        return Menu(control, placeholder, offered) if control and offered else None

    def form(self, move: type, title: str, *asked: Field | None, note: str | None = None, **fields: object) -> Form:
        control = self._id(Route.FORM, move, fields)
        assert control is not None
        return Form(control, title, tuple(filter(None, asked)), note)

    def panel(self, route: Route, label: str) -> Button:
        return Button(label, f"{route}:{self.ref}")

    def _id(self, route: Route, move: type, fields: dict[str, object]) -> str | None:
        decision = self.view.decision(move, self.subject)
        return (
            f"{route}:{self.ref}:{'.'.join(map(str, decision.id))}:{move.__name__}:{pack(**fields)}"
            if decision
            else None
        )
