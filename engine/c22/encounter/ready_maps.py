"""Maps that need no preparing."""

from engine.c22.encounter.maps import parse_map
from engine.c22.encounter.scales import Scale

CARGO_BAY = parse_map("Cargo Bay", "10 x 7\nC2 D2 E5 F3 F6 G6 I2")
OLD_RUINS = parse_map("Old Ruins", "18 x 14\nD3-H3 D4-D6 K3-O3 O4-O6 I6 J8 D9-D11 E11-G11 L11-O11 O9-O10")
STARSHIP = parse_map(
    "Starship",
    "Airlock - Corridor - Bridge - Quarters - Galley - Hangar - Hold - Engines\nCorridor - Galley\nAirlock - Hangar",
)
HARBOUR_TOWN = parse_map(
    "Harbour Town",
    "Gate - Market - Docks - Warehouses\nMarket - Temple - Old Town - Gate\nTemple - Manor\nDocks -2- Lighthouse",
)
LONG_ROAD = parse_map("The Long Road", "Camp - Ford - Pinewood - Crossroads -2- High Pass - Citadel")

READY_MAPS = (CARGO_BAY, OLD_RUINS, STARSHIP, HARBOUR_TOWN, LONG_ROAD)
USUAL_MAPS = {
    Scale.COMBAT: CARGO_BAY,
    Scale.STANDARD: STARSHIP,
    Scale.SEARCHING: HARBOUR_TOWN,
    Scale.TRAVEL: LONG_ROAD,
}
