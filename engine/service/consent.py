"""Showing someone what their request would replace or remove, before it does."""

from engine.refusal import Refusal
from engine.service.access import Caller
from engine.sheets.editing import digest


class ConsentNeeded(Refusal):
    """The same request goes through if its caller has `token` as their consent, and the losses are still the same."""

    def __init__(self, question: str, losses: str, token: str) -> None:
        super().__init__(question)
        self.losses = losses
        self.token = token


def require_consent(caller: Caller, question: str, losses: str) -> None:
    if caller.consent != (token := digest([question, losses])):
        raise ConsentNeeded(question, losses, token)
