"""What each kind of scene must be able to draw."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Generic, TypeVar

from bot.cards.card import Button, Card, Divider, Part, Text, card, row, rows
from bot.cards.controls import Route, SceneView
from bot.cards.form import Form
from bot.cards.scene import autopilot, latecomers
from bot.cards.scene.seating import skip_control
from bot.cards.text import lines, names
from engine.scene.moves import AskToJoin
from engine.scene.rules import Rules
from engine.scene.table import Actor
from engine.scene.view import Decision, merged
from engine.text import listed

P = TypeVar("P")

# The last argument holds the fields of the control that opened the form.
FormMaker = Callable[[SceneView[P], Actor, Mapping[str, str]], Form]


class SceneCards(ABC, Generic[P]):
    rules: Rules[P]
    has_picture = False
    secret_label = "My roll"
    secret_noun = "dice"
    verdicts: tuple[type, ...] = ()  # events that someone wins or loses by; whoever they name is told
    asides: tuple[type, ...] = ()  # events that aren't worth bringing a buried board down for

    @abstractmethod
    def board(self, scene: SceneView[P], news: Sequence[object], no_dm: Collection[int]) -> Card:
        """`no_dm` holds the users whose secret card didn't reach them."""

    def live_board(self, scene: SceneView[P], news: Sequence[object], no_dm: Collection[int]) -> Card:
        """The kind's board, with what every scene's has while it is being played."""
        board = self.board(scene, news, no_dm)
        if scene.view.finished:
            return board
        ask = scene.button(AskToJoin, latecomers.ASK)
        blocks = latecomers.with_button(board.blocks, ask) if ask else board.blocks
        return card(*blocks, latecomers.answers(scene, self.rules), autopilot.note(scene.table), colour=board.colour)

    @abstractmethod
    def story(self, scene: SceneView[P], news: Sequence[object]) -> str: ...

    def secret(self, scene: SceneView[P], board_url: str) -> Card | None:
        """The scene's view is one user's own. None if they have no secret now."""
        return None

    def played(self, scene: SceneView[P], since: int) -> str:
        """What one user's secret card is left saying, if it was in play from that step. Its view is their own."""
        return ""

    @abstractmethod
    def result(self, scene: SceneView[P]) -> str:
        """How a finished scene came out, in a line."""

    def particulars(self, scene: SceneView[P]) -> list[str]:
        """Lines for the head of the log: what the board shows and no event tells."""
        return []

    @abstractmethod
    def tools(self, scene: SceneView[P], gm: Actor) -> list[Button | None]: ...

    @abstractmethod
    def forms(self) -> Mapping[type, FormMaker[P]]: ...

    def retired(self, scene: SceneView[P], news: Sequence[object]) -> Card:
        """What a board leaves behind when it moves down the channel: its news, or else the scene's title."""
        sides = (names(map(scene.table.name, side)) for side in self.rules.sides(scene.state, scene.table))
        title = [f"-# {self.rules.kind.capitalize()} {scene.scene_id}", " against ".join(filter(None, sides))]
        return card(Text(self.story(scene, news) or ": ".join(filter(None, title)), newest_last=True))

    def gm_tools(self, scene: SceneView[P], gm: Actor) -> Card:
        heading = "### GM tools\n-# Only you see this panel. What you do with it shows on the board."
        buttons = [*autopilot.tools(scene, self.rules), *self.tools(scene, gm), scene.panel(Route.UNDO, "Undo…")]
        return card(heading, skip_control(scene, gm), *rows(buttons, 3))

    def screen(self, scene: SceneView[P]) -> Card | None:
        """What only the GMs may know, drawn from the view of one. None if the kind keeps nothing from players."""
        return None

    def details(self, scene: SceneView[P], news: Sequence[object]) -> Card:
        """The private panel behind Details: all that the board leaves out, with the rare controls."""
        story = self.story(scene, news)
        told = (Divider(), Text(story, newest_last=True)) if story else ()
        return card("### Details", *self.detail_parts(scene), *told, *rows(self.rare_controls(scene), 3))

    def detail_parts(self, scene: SceneView[P]) -> list[Part]:
        return []

    def rare_controls(self, scene: SceneView[P]) -> list[Button | None]:
        return []

    def waiting(self, scene: SceneView[P], no_dm: Collection[int], *, hint: bool = True) -> str:
        """`hint` adds where the secret cards are."""
        waits, button = merged(scene.view.decisions), f"**{self.secret_label}**"
        in_private = dict.fromkeys(user for each in waits if each.private for user in scene.view.awaited_users(each))
        if missed := listed((f"<@{user}>" for user in in_private if user in no_dm), "or"):
            where = f"📭 No DM reached {missed}. Press {button} to see your {self.secret_noun} privately."
        else:
            where = f"-# Your {self.secret_noun} are in your DMs, and under {button}." * bool(in_private and hint)
        return lines(*(_waiting_for(scene, each) for each in waits), where)


def _waiting_for(scene: SceneView[object], decision: Decision) -> str:
    users = [f"<@{user}>" for user in scene.view.awaited_users(decision)]
    who = [*users, *["the autopilot"] * bool(scene.view.awaited_autopilots(decision))]
    return f"⏳ Waiting for {listed(who, 'or' if decision.either else 'and')} to {decision.task}"


def with_players(last_card: Card, user_ids: Collection[int]) -> Card:
    """Names them, so that those who weren't watching are told of the end."""
    played_by = f"-# Played by {listed(f'<@{user}>' for user in user_ids)}" if user_ids else None
    return card(*last_card.blocks, played_by, colour=last_card.colour)


def with_mentions(board: Card, user_ids: Collection[int]) -> Card:
    """Names those who are to be told and whom it doesn't name yet, since only a mention notifies."""
    text = "".join(each.content for each in board.blocks if isinstance(each, Text))
    unnamed = [f"<@{user}>" for user in sorted(user_ids) if f"<@{user}>" not in text]
    return card(*board.blocks, f"-# 📣 {' '.join(unnamed)}", colour=board.colour) if unnamed else board


def paused_card(kind: str, number: int, story: str) -> Card:
    paused = f"**{kind.capitalize()} {number} is paused**, secrets and all. A GM brings it back with /scene resume."
    return card(Text(story, newest_last=True), paused)


def your_move(seats: Iterable[str], tasks: Iterable[str], kind: str, channel_id: int) -> str:
    who, what = names(dict.fromkeys(seats)), listed(dict.fromkeys(tasks))
    return what and f"⏳ Your move{f' as {who}' * bool(who)} in the {kind} in <#{channel_id}>: {what}."


def back_to(board_url: str) -> Button:
    return Button("Back to the board", url=board_url)


def closed_secret(board_url: str, story: str = "") -> Card:
    return card(story or "-# This card has been played.", row(back_to(board_url)))


def done(scene: SceneView[object], *, is_gm: bool) -> Card:
    tools = scene.panel(Route.GM_TOOLS, "GM tools") if is_gm and not scene.view.finished else None
    return card("✅ Done. The board shows it.", row(tools))
