"""The stand-in's application: what its host has set in the Developer Portal, and the commands that it was given."""

import re
from dataclasses import dataclass, field

BOT_ID, OWNER_ID = 900, 901
INVITED_WITH = 274877959168
_USER_INSTALL = 1


def user_payload(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None, "bot": user_id == BOT_ID}


BOT = user_payload(BOT_ID, "Setpiece")


@dataclass
class Portal:
    scopes: tuple = ("applications.commands", "bot")
    permissions: int = INVITED_WITH
    guild_install: bool = True
    user_install: bool = True
    code_grant: bool = False
    endpoint_url: str | None = None
    commands: list = field(default_factory=list)
    syncs: int = 0

    def application(self):
        default = {"oauth2_install_params": {"scopes": self.scopes, "permissions": str(self.permissions)}}
        installs = {"0": default} if self.guild_install else {}
        return {
            "id": str(BOT_ID),
            "name": "Setpiece",
            "description": "",
            "icon": None,
            "verify_key": "",
            "flags": 0,
            "owner": user_payload(OWNER_ID, "Host"),
            "bot_public": True,
            "bot_require_code_grant": self.code_grant,
            "interactions_endpoint_url": self.endpoint_url,
            "integration_types_config": installs | ({"1": {}} if self.user_install else {}),
        }

    def sync(self, commands):
        """Overwrite the commands, if they keep the documented rules."""
        assert len(commands) <= 100
        for each in commands:
            assert self.user_install or _USER_INSTALL not in each["integration_types"], "no user install"
            assert _checked_length(each) <= 8000
        self.commands = [{**each, "id": str(n), "application_id": str(BOT_ID)} for n, each in enumerate(commands, 5000)]
        self.syncs += 1
        return self.commands


def _checked_length(command):
    options, choices = command.get("options", []), command.get("choices", [])
    assert re.fullmatch(r"[-_a-z0-9]{1,32}", command["name"]) and 1 <= len(command["description"]) <= 100
    assert len(options) <= 25 and len({each["name"] for each in options}) == len(options)
    required = [bool(each.get("required")) for each in options]
    assert required == sorted(required, reverse=True)
    check_choices(choices)
    own = len(command["name"] + command["description"]) + sum(len(f"{c['name']}{c['value']}") for c in choices)
    return own + sum(map(_checked_length, options))


def check_choices(choices):
    assert len(choices) <= 25 and all(1 <= len(each["name"]) <= 100 >= len(str(each["value"])) for each in choices)
