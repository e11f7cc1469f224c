"""Maps that every campaign has. `python -m benchmarks.maps` shows how they play."""

from engine.armournaut.battle.map_text import parse_map

# A side that starts with any segment has a foothold on turn 1, so the map with an open key starts unheld.
CINDER_CROSSING = parse_map(
    "Cinder Crossing",
    """
    West Tower, Killbox
    Old Bridge, key, behind West Tower, behind East Tower
    East Tower, Killbox
    Slag Heap, High Ground
    Fuel Barges, Supply Depot
    Reed Beds, Sensor Blind Zone
    """,
    "Raiders",
    foothold=True,
)

GLASSWATER_STATION = parse_map(
    "Glasswater Station",
    """
    Docking Ring, players, Piloting
    Cargo Spine, Supply Depot, players
    Service Ducts, Sensor Blind Zone, Stealth
    Hydroponics, Survival
    Hull Walk, Flanking Position
    Reactor, behind Turret Deck
    Turret Deck, Killbox, enemy
    Signal Mast, Command Relay, enemy, Interfacing
    """,
    "Mutineers",
    foothold=True,
)

SIEGE_OF_HARROW_GATE = parse_map(
    "Siege of Harrow Gate",
    """
    The Keep, behind Gatehouse
    Gatehouse, Killbox, players
    Bell Tower, Command Relay, players
    Granary, Supply Depot
    Market Square
    Catacombs, Sensor Blind Zone
    Aqueduct, Flanking Position
    Gallows Hill, High Ground
    Mill Race, Supply Depot
    Siege Lines, Killbox, enemy
    Signal Camp, Command Relay, enemy
    War Pavilion, behind Siege Lines
    """,
    "Besiegers",
    foothold=True,
)

IRON_TALON = parse_map(
    "Raid on the Iron Talon",
    """
    Approach Vector, enemy, Piloting
    Point-Defense Grid, enemy, Gunnery
    Hangar Bay, key, enemy
    Engine Sector, enemy, Engineering
    """,
    "Pirates",
    foothold=True,
)

DEFAULT_MAP = CINDER_CROSSING
READY_MAPS = (CINDER_CROSSING, GLASSWATER_STATION, SIEGE_OF_HARROW_GATE, IRON_TALON)
