"""The serial protocol (docs/protocol.md), and the stick's end of it."""
