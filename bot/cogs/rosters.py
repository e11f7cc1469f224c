"""Commands and controls for rosters."""

from bot.cogs.common import Routes

ROUTES: Routes = {}
