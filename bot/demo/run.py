"""Running the demo until it is told to stop."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from random import Random
from tempfile import TemporaryDirectory

from bot.client import Setpiece
from bot.demo.sample import sample_campaign
from bot.demo.simulation import Browser, simulated_discord
from bot.hosting.run import until_stopped
from engine.store.database import Database


@asynccontextmanager
async def demo(rng: Random | None = None) -> AsyncIterator[Browser]:
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="setpiece-"))
        database = await stack.enter_async_context(Database(f"sqlite:///{folder}/demo.db"))
        env = simulated_discord(Setpiece(database, rng))
        env.backend.clock.advance((datetime.now(UTC) - env.now()).total_seconds())
        await env.start()
        try:
            async with Browser(env, *await sample_campaign(env)) as browser:
                assert isinstance(browser, Browser)
                yield browser
        finally:
            await env.shutdown()


async def serve_demo(*, open_browser: bool) -> None:
    with until_stopped():
        async with demo() as browser:
            print(f"Play Setpiece at {browser.url}\nNothing is kept. Press Ctrl+C to stop.", flush=True)
            if open_browser:
                # A browser that runs in the terminal would hold this thread until it closed.
                threading.Thread(target=webbrowser.open, args=(browser.url,), daemon=True).start()
            await browser.wait_closed()
