"""/scene undo"""

from bot.cogs.common import Routes

ROUTES: Routes = {}
