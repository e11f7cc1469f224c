"""Makes saved_games.sql, a database with every kind of scene in mid-play: python -m tests.engine.store.saved_games

The file stands for the databases that hosts have. Once released, a change that breaks it needs a migration.
"""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from bot.cards.kinds import CARDS
from engine.service import characters, scenes
from engine.service.characters import TypedSheet
from engine.service.contests import BATTLE_MAPS, TypedMap
from engine.service.encounters import ENCOUNTER_MAPS, TypedLayout
from engine.store.database import Database
from engine.store.tables import metadata
from tests.support.random_play import GM, PLAYERS, STARTS, RandomPlay, caller

SAVED = Path(__file__).with_suffix(".sql")
SHEETS = ("Piloting 8, Stealth 5", "Dex 3, Athletics 2, Tilts: Leg Wrack -2", "Add 7H, Health 7/10, Pistol, black, +1")
MOVES = 8  # and then on until someone holds a secret, but a chase has none


class Resumed(RandomPlay):
    def __init__(self, conn, scene_id, seed=0):
        self.conn, self.rng, self.dice, self.made = conn, Random(seed), Random(seed), []
        self.scene = scenes.fetch(conn, scene_id)
        self.cards = CARDS[self.scene.rules.kind]


def _stop_midway(conn, thread, starter, seed):
    """A scene that ends too soon is taken back."""
    with conn.begin_nested() as attempt:
        start, options = starter(Random(seed))
        scene = start(conn, replace(caller(GM), channel_id=thread), replace(options, player=PLAYERS[0]), Random(seed))
        game = Resumed(conn, scene.id, seed)
        while not game.scene.view().finished:
            if len(game.made) >= MOVES and (game.scene._snapshot.secrets or game.scene.rules.kind == "chase"):
                return True
            game.step(meddle=False)
        attempt.rollback()
    return False


def _play(conn):
    kess = PLAYERS[0]
    BATTLE_MAPS.save(conn, caller(GM), TypedMap("Pass", "Gate, players\nYard, Killbox\nKeep, key, enemy").parse())
    ENCOUNTER_MAPS.save(conn, caller(GM), TypedLayout("Porch - Hall -2- Attic", "House").parse())
    characters.create(conn, caller(kess), "Vex", TypedSheet(), False)
    for sheet in SHEETS:
        characters.edit(conn, caller(kess), "Vex", None, TypedSheet(sheet))
    for thread, starter in enumerate(STARTS.values(), 100):
        assert any(_stop_midway(conn, thread, starter, seed) for seed in range(50))
    for table in metadata.sorted_tables:
        if "created_at" in table.c:
            conn.execute(table.update().values(created_at=datetime(2026, 1, 1, tzinfo=UTC)))


def main():
    with TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/saved.db")) as database:
            asyncio.run(database.run(_play))
        with closing(sqlite3.connect(f"{folder}/saved.db")) as connection:
            SAVED.write_text("\n".join(connection.iterdump()) + "\n", "utf-8")


if __name__ == "__main__":
    main()
