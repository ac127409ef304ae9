"""Runs at power-on."""

import io
import sys

from sightstick_fw import boards
from sightstick_fw.app.run import load_settings, run
from sightstick_fw.storage import Store


def traceback(error: Exception) -> str:
    text = io.StringIO()
    sys.print_exception(error, text)
    return text.getvalue()


store = Store("data")
settings = load_settings(store)
run(boards.build(settings), store, settings, traceback)
