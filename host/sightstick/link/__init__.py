"""Talking to a stick: `with connect() as stick: stick.sync(battlefield)`."""

from sightstick.link.channel import LinkError, Refused
from sightstick.link.ports import connect
from sightstick.link.stick import Stick, StoredMap

__all__ = ["LinkError", "Refused", "Stick", "StoredMap", "connect"]
