"""A network between the bot and the tests' PostgreSQL server, which can fail at a chosen statement."""

import asyncio
from contextlib import suppress

from engine.store.location import locate
from tests.support.databases import changed


class Relay:
    def __init__(self, url):
        self._server = locate(url)
        self._url = url
        self._links = []
        self._fault = None
        self._silenced = set()
        self.down = False

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._link, "127.0.0.1", 0)
        port = self._listener.sockets[0].getsockname()[1]
        self.url = changed(self._url, host="127.0.0.1", port=port, query={"sslmode": "disable"})
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def fail_at(self, statement, *, arrives, stays_down=False):
        """The statement gets no answer, whether or not it `arrives` at the server."""
        self._fault = (statement.encode(), arrives, stays_down)

    def cut(self):
        for writer in self._links:
            writer.close()

    def go_silent(self):
        """The connections that are open now carry nothing more, and neither end is told."""
        self._silenced.update(self._links)

    async def _link(self, from_bot, to_bot):
        if self.down:
            to_bot.close()
            return
        from_server, to_server = await asyncio.open_connection(self._server.host, self._server.port or 5432)
        self._links += [to_bot, to_server]
        await asyncio.gather(self._carry(from_bot, to_server, to_bot), self._carry(from_server, to_bot, None))

    async def _carry(self, reader, writer, to_bot):
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                if to_bot and self._fault and self._fault[0] in data:
                    (_, arrives, self.down), self._fault = self._fault, None
                    to_bot.close()
                    writer.write(data * arrives)
                    break
                if writer not in self._silenced and not writer.is_closing():
                    writer.write(data)
        writer.close()
