"""A stick whose program has stopped cannot be asked, but its crash report can be read from its prompt."""

import tempfile
from pathlib import Path

from sightstick.builder.flash.prompt import open_prompt
from sightstick_fw.app.services.doctor import CRASH
from sightstick_fw.storage.store import Damaged, Store

from .crash import crash_finding
from .visit import Finding

FOLDER = "data"
STOPPED = Finding(
    "program",
    "FAULT",
    "It is not running. Switch the stick off and on. If the OLED then says SAFE BOOT, MODE is stuck down. "
    "If it says FAULT or nothing, run `sightstick flash`.",
)


def read_crash_at_prompt(port: str, forget: bool = False) -> Finding:
    with open_prompt(port) as prompt, tempfile.TemporaryDirectory() as copy:
        if f"{FOLDER}/{CRASH}" in prompt.files(FOLDER):
            Path(copy, CRASH).write_bytes(prompt.read(f"{FOLDER}/{CRASH}"))
            if forget:
                prompt.remove(f"{FOLDER}/{CRASH}")
        try:
            report = (Store(copy).read(CRASH) or b"").decode()
        except Damaged as error:
            report = str(error)
    return crash_finding(report)
