"""The installed program in a process of its own, and people using it over the loopback stand-in."""

import asyncio
import os
import sys
from pathlib import Path

from tests.loopback.discord_server import TOKEN, user_payload
from tests.support.messages import BUTTON, MENU, controls_of, form_answers, matching

# CI points this at a clean install of the wheel too.
PROGRAM = os.environ.get("SETPIECE_PROGRAM") or Path(sys.executable).with_name("setpiece")


class Program:
    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder
        self.process = None
        self.environment = {
            "PYTHONPATH": str(Path(__file__).with_name("site")),
            "LOOPBACK_PORT": str(discord.port),
            "HOME": str(folder),
            "DISCORD_TOKEN": TOKEN,
            "LOG_LEVEL": "debug",
        }

    @property
    def output(self):
        return (self.folder / "output.log").read_text()

    async def launch(self, **environment):
        self.discord.connected.clear()
        with (self.folder / "output.log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                PROGRAM, "run", cwd=self.folder, env=self.environment | environment, stdout=log, stderr=log
            )
        return self.process

    async def start(self, **environment):
        await self.launch(**environment)
        await asyncio.wait_for(self.discord.connected.wait(), 30)

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.process.wait()


class Person:
    def __init__(self, discord, user_id, name, channel_id=700):
        self.discord = discord
        self.id = user_id
        self.channel_id = channel_id
        self.payload = user_payload(user_id, name)

    async def slash(self, name, player):
        group, command = name.split()
        option = {"name": "player", "type": 6, "value": player.payload["id"]}
        data = {
            "id": "1",
            "type": 1,
            "name": group,
            "options": [{"name": command, "type": 1, "options": [option]}],
            "resolved": {"users": {player.payload["id"]: player.payload}},
        }
        return await self.discord.interact(self.payload, self.channel_id, 2, data)

    async def click(self, label, *, in_dm=False):
        message, control = await self._await_control(BUTTON, "label", label, in_dm)
        return await self._use(message, control)

    async def pick(self, placeholder, label, *, in_dm=False):
        message, control = await self._await_control(MENU, "placeholder", placeholder, in_dm)
        return await self._use(message, control, values=[matching(control["options"], "label", label)["value"]])

    async def submit(self, opened, **given):
        form = opened["answer"]["data"]
        kinds = {field["custom_id"]: field["type"] for field in controls_of(form["components"])}
        fields = [
            {
                "type": 18,
                "component": {
                    "type": kinds[name],
                    "custom_id": name,
                    "values" if isinstance(value, list) else "value": value,
                },
            }
            for name, value in form_answers(form, given).items()
        ]
        data = {"custom_id": form["custom_id"], "components": fields}
        return await self.discord.interact(self.payload, opened["channel_id"], 5, data, opened["original"])

    async def _await_control(self, kind, key, wanted, in_dm):
        def find():
            for message in self.discord.history(self.id if in_dm else self.channel_id)[-1:]:
                for control in controls_of(message["components"]):
                    if control["type"] == kind and wanted in control[key]:
                        return message, control
            return None

        return await self.discord.until(find)

    async def _use(self, message, control, **values):
        data = {"custom_id": control["custom_id"], "component_type": control["type"], **values}
        return await self.discord.interact(self.payload, message["channel_id"], 3, data, message)
