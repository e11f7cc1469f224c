"""Reading a submitted form."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.cards.form import NO_CHOICE, Uploaded
from engine.service.access import Person

MENU, _TEXT, _USERS, _FILES, _RADIO = 3, 4, 5, 19, 21  # types of component


def answers(data: Mapping[str, Any]) -> dict[str, Any]:
    """By field. Fields left empty are left out."""
    given = {}
    for field in _inputs(data["components"]):
        value = field.get("value", field.get("values"))
        if field["type"] == MENU:
            value = value[0] if value else None
        elif field["type"] == _USERS:
            value = [_person(data["resolved"], user_id) for user_id in value or ()]
        elif field["type"] == _FILES:
            value = _uploaded(data["resolved"]["attachments"][value[0]]) if value else None
        elif (field["type"] == _TEXT and not (value or "").strip()) or (field["type"] == _RADIO and value == NO_CHOICE):
            value = None
        if value is not None:
            given[field["custom_id"]] = value
    return given


def typed(data: Mapping[str, Any]) -> dict[str, str]:
    return {field["custom_id"]: field["value"] or "" for field in _inputs(data["components"]) if field["type"] == _TEXT}


def _person(resolved: Mapping[str, Any], user_id: str) -> Person:
    user, member = resolved["users"][user_id], resolved.get("members", {}).get(user_id, {})
    name = member.get("nick") or user.get("global_name") or user["username"]
    return Person(int(user_id), name, user.get("bot", False))


def _uploaded(attachment: Mapping[str, Any]) -> Uploaded:
    return Uploaded(attachment["filename"], attachment["size"], attachment["url"])


def _inputs(rows: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for node in rows:
        if "custom_id" in node:
            yield node
        else:
            yield from _inputs([node["component"]] if "component" in node else node.get("components", []))
