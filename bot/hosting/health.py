"""An HTTP endpoint that says whether the gateway and the database are up."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import Setpiece
from engine.service import housekeeping

log = logging.getLogger(__name__)

_DATABASE_PATIENCE = 2.0


@asynccontextmanager
async def health_endpoint(client: Setpiece, host: str, port: int) -> AsyncIterator[None]:
    async def report(_: web.Request) -> web.Response:
        parts = {"database": await _database_answers(client), "gateway": client.on_gateway}
        return web.json_response(parts, status=200 if all(parts.values()) else 503)

    app = web.Application()
    app.router.add_get("/health", report)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        await runner.cleanup()


async def _database_answers(client: Setpiece) -> bool:
    try:
        await asyncio.wait_for(client.dispatcher.run(housekeeping.ping), _DATABASE_PATIENCE)
    except Exception as error:
        log.warning("The database failed a health check: %s", type(error).__name__)
        return False
    return True
