"""The Sightstick firmware. It runs on MicroPython 1.29 and on CPython, and imports nothing from the host."""
