"""How Discord's docs say that a message is made and edited. Whatever they forbid fails an assertion."""

from dataclasses import dataclass, field

from tests.support.messages import COMPONENTS_V2, check_message, walk

_KEYS = {"content", "embeds", "components", "attachments", "flags", "allowed_mentions", "tts", "nonce", "enforce_nonce"}
_SCHEME = "attachment://"


@dataclass
class Messages:
    """The rules, and the files that messages hold."""

    new_id: object
    checked: bool
    files_url: str = ""
    files: dict = field(default_factory=dict)  # contents by id
    _held: dict = field(default_factory=dict)  # each message's attachments

    def edit(self, message, body, uploads=()):
        """Apply a body to a message, or leave the message as it was if the body is refused."""
        changed = {key: body[key] for key in ("content", "embeds", "components") if key in body}
        changed["content"] = changed.get("content", message["content"]) or ""
        changed["flags"] = message["flags"] | body.get("flags", 0) & COMPONENTS_V2
        if self.checked:
            assert body.keys() <= _KEYS, f"unknown keys: {body.keys() - _KEYS}"
            assert not body.keys() & {"content", "components"} or body["allowed_mentions"]["parse"] == []
            check_message(message | changed)
        if self.checked or body.get("attachments") or message["id"] in self._held:
            changed |= self._attach(message["id"], body, uploads, shown_apart=changed["flags"] & COMPONENTS_V2)
        message.update(changed)
        return message

    def _attach(self, message_id, body, uploads, shown_apart):
        """A file is kept, and can be named, only if the body lists its id."""
        held = self._held.get(message_id, {})
        listed = {}
        for each in body.get("attachments", ()):
            key = str(each["id"])
            assert key in held or int(key) < len(uploads), f"no attachment {key}"
            listed[each["filename"]] = held.get(key) or self._store(each["filename"], uploads[int(key)])
        media = [each for each in _media(body) if each["url"].startswith(_SCHEME)]
        assert {each["url"].removeprefix(_SCHEME) for each in media} == listed.keys(), "files and their uses differ"
        for each in media:
            attachment = listed[each["url"].removeprefix(_SCHEME)]
            each.update({"url": attachment["url"], **({"attachment_id": attachment["id"]} if shown_apart else {})})
        if "attachments" not in body:
            return {}
        kept = {each["id"]: each for each in listed.values()}
        for key in held.keys() - kept.keys():
            del self.files[key]
        self._held.pop(message_id, None)
        if kept:
            self._held[message_id] = kept
        return {"attachments": [] if shown_apart else list(kept.values())}

    def _store(self, name, content):
        key = str(self.new_id())
        self.files[key], url = content, f"{self.files_url}/{key}"
        return {"id": key, "filename": name, "size": len(content), "url": url, "proxy_url": url}


def _media(body):
    yield from (each["image"] for each in body.get("embeds", ()) if "image" in each)
    for each in walk(body.get("components", ())):
        yield from (each[key] for key in ("media", "file") if key in each)
        yield from (item["media"] for item in each.get("items", ()))
