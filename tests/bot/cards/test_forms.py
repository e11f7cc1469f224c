"""A form's fields as Discord gets them, and as they come back."""

import pytest

from bot.cards import components
from bot.cards.form import Form, choose, labelled
from bot.interactions import submission
from tests.support.messages import MENU, RADIO, check_form, controls_of


def sent(options, value=None, **more):
    field = choose("pick", "Pick", labelled({n: f"Option {n}" for n in range(options)}), value, **more)
    form = components.modal(Form("id", "Title", (field,))).to_dict()
    check_form(form)
    return controls_of(form["components"])[0]


@pytest.mark.parametrize(
    ("options", "empty", "kind"),
    [(1, None, MENU), (2, None, RADIO), (5, None, RADIO), (6, None, MENU), (1, "Nobody", RADIO), (5, "Nobody", MENU)],
)
def test_a_short_choice_is_a_radio_group(options, empty, kind):
    assert sent(options, empty=empty)["type"] == kind


@pytest.mark.parametrize(("value", "label", "answers"), [(None, "Nobody", {}), (0, "Option 0", {"pick": "0"})])
def test_choosing_nothing_is_a_radio_button_and_no_answer(value, label, answers):
    (chosen,) = (each for each in sent(2, value, empty="Nobody")["options"] if each.get("default"))
    submitted = {"components": [{"component": {"type": RADIO, "custom_id": "pick", "value": chosen["value"]}}]}
    assert (chosen["label"], submission.answers(submitted)) == (label, answers)
