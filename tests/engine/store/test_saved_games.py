"""A database saved in mid-play by an earlier version opens and plays on."""

import sqlite3
from contextlib import closing

from engine.kinds import GAMES, KINDS
from engine.service import characters
from engine.service.contests import BATTLE_MAPS
from engine.service.encounters import ENCOUNTER_MAPS
from engine.store.database import Database
from engine.store.tables import metadata
from tests.engine.store.common import play_out
from tests.engine.store.saved_games import SAVED, Resumed
from tests.support.databases import every_row
from tests.support.random_play import GM, caller


def copy_to_postgres(conn, rows):
    for table in metadata.sorted_tables:
        if rows[table.name]:
            conn.execute(table.insert(), rows[table.name])
        if table.autoincrement_column is not None:
            conn.exec_driver_sql(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")


async def test_every_saved_scene_is_played_to_its_end(url, tmp_path):
    on_sqlite = url.startswith("sqlite")
    with closing(sqlite3.connect(tmp_path / "saved.db", isolation_level=None)) as connection:
        connection.executescript(SAVED.read_text("utf-8"))
    saved = f"sqlite:///{tmp_path}/saved.db"
    with closing(Database(saved)) as upgraded:
        rows = await upgraded.run(every_row)
    assert {row["kind"] for row in rows["scenes"] if row["live_channel_id"]} == set(KINDS)

    with closing(Database(saved if on_sqlite else url)) as database:
        if not on_sqlite:
            await database.run(copy_to_postgres, rows)
        assert set((await database.run(characters.show, caller(GM), "Vex")).sheets) == set(GAMES)
        for library, name in ((BATTLE_MAPS, "Pass"), (ENCOUNTER_MAPS, "House")):
            assert (await database.run(library.available, caller(GM)))[0].name == name
        for row in rows["scenes"]:
            await play_out(database, await database.run(Resumed, row["id"]))
