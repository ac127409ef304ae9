"""Who sees whom, judged by the firmware's own kernels. Places are millimetres on the table."""

from sightstick.sight.answer import Answer, Profile, Shoulder, Verdict
from sightstick.sight.lines import SightLines, line_of_sight, viewshed, zones
from sightstick_fw.sight import BLOCKED, CLEAR, UNKNOWN, VERDICTS

__all__ = [
    "BLOCKED",
    "CLEAR",
    "UNKNOWN",
    "VERDICTS",
    "Answer",
    "Profile",
    "Shoulder",
    "SightLines",
    "Verdict",
    "line_of_sight",
    "viewshed",
    "zones",
]
