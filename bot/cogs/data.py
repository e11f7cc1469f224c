"""Commands and controls for data."""

from bot.cogs.common import Routes

ROUTES: Routes = {}
