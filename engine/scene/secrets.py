"""Whose a secret is."""

from collections.abc import Mapping
from typing import NamedTuple

GMS = 0  # in place of a seat, for a secret that the GMs share


class SecretId(NamedTuple):
    seat: int
    subject: int = 0  # tells apart one seat's several secrets


Secrets = Mapping[SecretId, object]
