"""Runs at power-on."""

import gc

# Collecting often keeps the code at one end of the heap, which leaves a gap big enough for a map.
gc.threshold(4096)

from sightstick_fw.start import start  # noqa: E402

start()
