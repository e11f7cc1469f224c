"""Reading messages and forms as Discord receives them."""

import re

from bot.cards import components as built

ROW, BUTTON, MENU, TEXT, RADIO = 1, 2, 3, 10, 21
COMPONENTS_V2 = 1 << 15


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))
        yield from walk([component[key] for key in ("component", "accessory") if key in component])


def text_of(components):
    return _as_read("\n".join(each["content"] for each in walk(components) if each["type"] == TEXT))


def text_in(message):
    """All of a message's text, in either form."""
    embedded = (_as_read(each.get("description", "")) for each in message["embeds"])
    return "\n".join(filter(None, [message["content"], *embedded, text_of(message["components"])]))


def _as_read(text):
    """A command's mention shows as its name."""
    return re.sub(r"<(/[\w -]+):\d+>", r"\1", text) if "</" in text else text


def controls_of(components):
    return [each for each in walk(components) if "custom_id" in each]


def labels_of(components):
    return [each.get("label") or each.get("placeholder") for each in controls_of(components)]


def matching(items, key, wanted):
    """The item whose `key` is exactly `wanted`, or else the first that contains it."""
    found = [each for each in items if each.get(key) == wanted] or [
        each for each in items if wanted in (each.get(key) or "")
    ]
    assert found, f"no {wanted!r} among {[each.get(key) for each in items]}"
    return found[0]


def as_answer(field, options):
    values = [each["value"] for each in options]
    return next(iter(values), None) if field["type"] == RADIO else values


def form_answers(form, given):
    """What a client submits: the form's defaults, changed by `given`. A menu's option is given by its label."""
    answers = {}
    for field in controls_of(form["components"]):
        name, options = field["custom_id"], field.get("options", [])
        if name in given and field["type"] in (MENU, RADIO):
            answers[name] = as_answer(field, [matching(options, "label", given[name])] if given[name] else [])
        elif name in given:
            answers[name] = given[name]
        elif options:
            answers[name] = as_answer(field, [each for each in options if each.get("default")])
        elif field.get("value") or "default" in field:
            answers[name] = field.get("value") or field["default"]
    assert set(given) <= set(answers), f"the form has no {set(given) - set(answers)}"
    return answers


def size(text):
    return len((text or "").encode("utf-16-le")) // 2


def check_card(card):
    """A card can be sent. A secret card must be given its alert first, as it goes by DM."""
    parts = built.message(card, {})
    embeds = [each.to_dict() for each in parts.get("embeds", ())]
    sent = {"content": parts.get("content"), "embeds": embeds, "components": parts["view"].to_components()}
    check_message({**sent, "flags": COMPONENTS_V2 * parts["view"].has_components_v2()})


def check_message(message):
    """Discord's rules for a whole message, in either form."""
    content, embeds, components = (message[key] for key in ("content", "embeds", "components"))
    if message["flags"] & COMPONENTS_V2:
        assert components and not content and not embeds
    else:
        assert content or embeds or components, "an empty message"
        assert len(components) <= 5 and all(each["type"] == ROW for each in components)
        assert size(content) <= 2000 and len(embeds) <= 10
        assert all(size(each.get("description")) <= 4096 for each in embeds)
        assert sum(size(each.get("description")) for each in embeds) <= 6000
    check_limits(components)


def check_form(form):
    assert 1 <= len(form["components"]) <= 5 and len(form["custom_id"]) <= 100 and size(form["title"]) <= 45
    assert not any(each.get("min_values") == 0 and each.get("required", True) for each in walk(form["components"]))
    check_limits(form["components"])


def check_limits(components):
    """Discord's limits on the components of a message or a form."""
    everything = list(walk(components))
    ids = [each["custom_id"] for each in controls_of(components)]
    assert len(everything) <= 40
    assert sum(size(each["content"]) for each in everything if each["type"] == TEXT) <= 4000
    assert len(ids) == len(set(ids))
    assert all(1 <= len(each) <= 100 for each in ids)
    for each in everything:
        if each["type"] == ROW:
            assert 1 <= len(each["components"]) <= 5
        elif each["type"] == BUTTON:
            assert 1 <= size(each["label"]) <= 80
        elif each["type"] == TEXT:
            assert each["content"].strip()
        elif each["type"] == 18:
            assert size(each["label"]) <= 45
            assert size(each.get("description")) <= 100
        elif each["type"] == 4:
            assert size(each.get("placeholder")) <= 100
        if each["type"] == RADIO:
            assert 2 <= len(each["options"]) <= 10
        if each["type"] in (MENU, RADIO):
            assert sum(bool(option.get("default")) for option in each["options"]) <= each.get("max_values", 1)
        if "options" in each:
            assert 1 <= len(each["options"]) <= 25
            assert len({option["value"] for option in each["options"]}) == len(each["options"])
            assert all(size(o.get(key)) <= 100 for o in each["options"] for key in ("label", "value", "description"))
