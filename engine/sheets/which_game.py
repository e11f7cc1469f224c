"""Telling which game a typed sheet is for."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from engine.refusal import Refusal
from engine.scene.game import Game
from engine.text import LIST_LIMIT, listed, loose_key


class SeveralGames(Refusal):
    """What was typed would do for each of these games, so its author must choose."""

    def __init__(self, games: Sequence[Game[Any]]) -> None:
        super().__init__(f"That could be for {listed((each.title for each in games), 'or')}. Choose the game.")
        self.games = games


def by_words(text: str, games: Collection[Game[Any]]) -> list[Game[Any]]:
    """The games that have most of the text's words."""
    words = {loose_key(word).removesuffix("s") or "s" for word in re.findall(r"[^\W\d_]+|[♠♥♦♣●○]", text[:LIST_LIMIT])}
    scores = {game: len(words & {each.removesuffix("s") or "s" for each in game.words}) for game in games}
    return [game for game in games if scores[game] == max(scores.values())]


def expected(games: Sequence[Game[Any]], has: Collection[str], playing: Game[Any] | None) -> list[Game[Any]]:
    """Those that the character has a sheet for or that are being played, or else the one that is both."""
    either = [game for game in games if game.key in has or game is playing]
    return [game for game in either if game.key in has and game is playing] or either


def which_game(
    text: str, games: Collection[Game[Any]], sheets: Mapping[str, object], playing: Game[Any] | None
) -> Game[Any]:
    """The one game that the text fits. If it fits none, the one whose refusal will make most sense."""

    def fitting(among: Sequence[Game[Any]]) -> list[Game[Any]]:
        return [game for game in among if _reads(game, text, sheets.get(game.key))]

    likely = by_words(text, games)
    # A mistake on the expected sheet is no reason to start another, so those are chosen before any is tried.
    if usual := expected(likely, sheets, playing):
        found = fitting(usual) or usual[:1]
    else:
        found = fitting([*likely, *expected(list(games), sheets, playing)]) or likely[:1]
    if len(found) > 1:
        raise SeveralGames(found)
    return found[0]


def _reads(game: Game[Any], text: str, sheet: object) -> bool:
    try:
        game.parse(text, sheet or game.sheet_type(), whole=False)
    except Refusal:
        return False
    return True
