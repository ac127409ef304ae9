"""Talking to a stick: `with connect() as stick: stick.sync(battlefield)`."""

from sightstick.link.channel import AtPrompt, LinkError, Refused
from sightstick.link.ports import connect
from sightstick.link.stick import Stick, StoredMap

__all__ = ["AtPrompt", "LinkError", "Refused", "Stick", "StoredMap", "connect"]
