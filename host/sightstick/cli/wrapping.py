"""Sentences that fit the terminal, which would otherwise break them in the middle of a word."""

import shutil
import textwrap

_WIDEST = 100


def wrapped(text: str, start: str = "") -> str:
    """Later lines are indented to clear `start`."""
    width = min(_WIDEST, shutil.get_terminal_size((_WIDEST, 0)).columns - 1)
    return textwrap.fill(
        text,
        width,
        initial_indent=start,
        subsequent_indent=" " * len(start),
        break_on_hyphens=False,
        break_long_words=False,
    )
