"""A set-up's forecast, in words."""

from bot.cards.controls import SceneView
from bot.cards.text import bold, count, lines
from engine.armournaut.autopilot.forecast import basis
from engine.armournaut.battle.maps import PLAYERS
from engine.armournaut.battle.state import Battle
from engine.armournaut.sides import Side

_LOPSIDED, _SUDDEN, _STALEMATE = 0.8, 0.25, 0.5  # shares of the games that are worth a warning


def forecast_text(scene: SceneView[Battle]) -> str:
    state, made = scene.state, scene.state.forecast
    if (wanted := basis(state, scene.table)) is None:
        return "-# 🔮 A forecast comes once someone has joined."
    if made is None or made.basis != wanted:
        return "-# 🔮 Simulating this battle…"
    won = ", ".join(f"{bold(state.map.side_name(side))} {made.wins[side]}" for side in Side)
    draws = made.games - sum(made.wins)
    drawn = f", {draws} drawn" * bool(draws)
    told = f"🔮 Wins in {count(made.games, 'simulated battle')}: {won}{drawn}."
    warnings = []
    if made.first_turn >= _SUDDEN * made.games:
        warnings.append(f"{made.first_turn} ended on turn 1: try fewer ways to win, or another map.")
    if max(made.wins) >= _LOPSIDED * made.games:
        warnings.append(
            f"It is one-sided: try {'more' if made.wins[PLAYERS] == max(made.wins) else 'fewer'} commanders."
        )
    if draws >= _STALEMATE * made.games:
        warnings.append("Most are drawn: try more turns or more ways to win.")
    return lines(
        f"-# {told} A typical one ends on turn {made.usual_turn}.", f"⚠️ {' '.join(warnings)}" if warnings else None
    )
