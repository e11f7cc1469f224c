"""Someone using the bot through the stand-in."""

from dataclasses import dataclass

from tests.loopback.channels import DEFERRED, GUILD_ID, MANAGER, MODAL
from tests.loopback.discord_server import CLICK, COMMAND, FORM, TYPING
from tests.loopback.portal import user_payload
from tests.support.messages import BUTTON, MENU, controls_of, form_answers, matching

_OPTION_TYPES = {str: 3, int: 4, bool: 5}
_LABEL = 18


@dataclass
class Named:
    """An option's value that Discord describes to the bot."""

    type: int
    group: str
    payload: dict


async def a_channel(discord):
    """A new one, which the bot is told of, since discord.py looks an option's channel up in its cache."""
    payload = {"id": str(discord.new_channel()), "type": 0, "name": "annex", "position": 1, "permissions": MANAGER}
    await discord.gateway.sessions[0].dispatch("GUILD_CREATE", {"id": str(GUILD_ID), "channels": [payload]})
    return Named(7, "channels", payload)


def a_role(discord):
    return Named(8, "roles", {"id": str(discord.new_id()), "name": "Referees", "colors": {}})


def a_file(discord, content):
    name = str(discord.new_id())
    discord.files[name], url = content, f"http://127.0.0.1:{discord.port}/files/{name}"
    return Named(11, "attachments", {"id": name, "filename": name, "size": len(content), "url": url, "proxy_url": url})


class Person:
    def __init__(self, discord, name, channel_id, *, own_install=False, user_id=None):
        """With `own_install`, they have added the app to their account, and no server's install is at hand."""
        self.discord = discord
        self.id = user_id or discord.new_id()
        self.channel_id = channel_id
        self.payload = user_payload(self.id, name)
        self.manages = False  # the server and its channels
        self._own_install = own_install
        self._pick = None  # which their client goes on showing until the menu is drawn again

    @property
    def dms(self):
        return self.discord.history(self.id)

    async def slash(self, command, /, *, at=None, typing=None, **given):
        """With the name of an option in `typing`, it asks for that option's suggestions."""
        options, resolved = [], {}
        for name, value in given.items():
            value = Named(6, "users", value.payload) if isinstance(value, Person) else value
            if isinstance(value, Named):
                resolved.setdefault(value.group, {})[value.payload["id"]] = value.payload
                options.append({"name": name, "type": value.type, "value": value.payload["id"]})
            else:
                options.append({"name": name, "type": _OPTION_TYPES[type(value)], "value": value})
            options[-1] |= {"focused": True} if name == typing else {}
        name, _, subcommand = command.partition(" ")
        options = [{"name": subcommand, "type": 1, "options": options}] if subcommand else options
        data = {"id": "1", "type": 1, "name": name, "options": options, "resolved": resolved}
        return await self._interact(at or self.channel_id, TYPING if typing else COMMAND, data)

    async def find(self, wanted, *, kind=BUTTON, in_dm=False, at=None):
        """Waits for the newest message to have the control, and returns both."""
        channel_id, key = self.id if in_dm else at or self.channel_id, "label" if kind == BUTTON else "placeholder"

        def look():
            for message in self.discord.history(channel_id)[-1:]:
                controls = [each for each in controls_of(message["components"]) if each["type"] == kind]
                if any(wanted in each[key] for each in controls):
                    return message, matching(controls, key, wanted)
            return None

        return await self.discord.until(look, channel_id)

    async def click(self, label, *, on=None, **where):
        found = (on, matching(controls_of(on["components"]), "label", label)) if on else await self.find(label, **where)
        return await self.use(*found)

    async def pick(self, placeholder, label, **where):
        message, control = await self.find(placeholder, kind=MENU, **where)
        return await self.use(message, control, matching(control["options"], "label", label)["value"])

    async def claim(self, count=None):
        """From the newest DM. With no count, the true one."""
        card, true = await self.find("(true)", in_dm=True)
        if count is None:
            return await self.use(card, true)
        for control in controls_of(card["components"]):
            if control.get("label", "").split()[:2] == ["Claim", str(count)]:
                return await self.use(card, control)
        return await self.pick("claim", f"Claim {count}", in_dm=True)

    async def use(self, message, control, value=None):
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        channel_id = int(message["channel_id"])
        if value is None:
            return await self._interact(channel_id, CLICK, data, message)
        if self._pick and self._pick[0] is control and self._pick[1] == value:
            assert control["min_values"] == 0, "the menu is stuck on this pick, so choosing it sends nothing"
            assert not (await self._interact(channel_id, CLICK, data | {"values": []}, message)).replies
        made = await self._interact(channel_id, CLICK, data | {"values": [value]}, message)
        self._pick = (control, value) if made.type in (MODAL, DEFERRED) else None
        return made

    async def submit(self, opened, **given):
        return await self.submit_values(opened, form_answers(opened.answer["data"], given))

    async def submit_values(self, opened, values):
        form = opened.answer["data"]
        kinds = {field["custom_id"]: field["type"] for field in controls_of(form["components"])}
        files = {name: each.payload for name, each in values.items() if isinstance(each, Named)}
        values = values | {name: [each["id"]] for name, each in files.items()}
        fields = [
            {"type": kinds[name], "custom_id": name, "values" if isinstance(value, list) else "value": value}
            for name, value in values.items()
        ]
        data = {"custom_id": form["custom_id"], "components": [{"type": _LABEL, "component": each} for each in fields]}
        data["resolved"] = {"attachments": {each["id"]: each for each in files.values()}}
        return await self._interact(opened.channel_id, FORM, data, opened.original)

    async def _interact(self, *what):
        return await self.discord.interact(self.payload, *what, own_install=self._own_install, manages=self.manages)
