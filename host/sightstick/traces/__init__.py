"""Traces of what the sensors said: reading, recording, and replaying them through the firmware."""
