"""Makes a crash report readable. Its line numbers are those of the linked source, which is in no file."""

import re

from sightstick.image.files import board_sources, stamped_name

from .visit import Finding

_FRAME = re.compile(r' *File "(.+)", line (\d+)')


def crash_finding(report: str) -> Finding:
    if not report:
        return Finding("firmware", "ok", "No crash is recorded.")
    sources = {stamped_name(name, source): source.splitlines() for name, source in board_sources().items()}
    lines = []
    for line in report.rstrip().splitlines():
        lines.append(line)
        if (frame := _FRAME.match(line)) and frame[1] in sources:
            lines.append("    " + sources[frame[1]][int(frame[2]) - 1].strip())
    return Finding("firmware", "note", "\n".join(["It has crashed. Please send us this report:", *lines]))
