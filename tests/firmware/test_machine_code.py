"""Viper code lives outside the heap, where no heap figure shows it. A classic ESP32 has little room."""

import re
import subprocess

import mpy_cross

from sightstick.image.files import firmware_sources

# What one board's `esp32.idf_heap_info(esp32.HEAP_EXEC)` gave as free. The heap grows into the last region.
EXECUTABLE_REGIONS = (16_160, 14_656, 112_968)
HEAP_EXTENSIONS = (56 * 1024, 46 * 1024)  # the first doubles the heap; the second holds a 181 x 121 grid


def compiled_bytes(source, folder):
    (folder / "module.py").write_text(source, "utf-8")
    compiler = mpy_cross.run("-march=xtensawin", "module.py", cwd=folder, stderr=subprocess.PIPE)
    assert compiler.communicate()[1] == b""
    return (folder / "module.mpy").stat().st_size


def test_the_viper_code_leaves_a_classic_esp32_room_for_a_map(tmp_path):
    source = firmware_sources()["sightstick_fw/start.py"]
    bytecode_only = re.sub(r"(?m)^@micropython\.\w+\ndef .*\n(?: .*\n|\n)*", "", source)
    machine_code_bytes = compiled_bytes(source, tmp_path) - compiled_bytes(bytecode_only, tmp_path)
    assert 0 < machine_code_bytes <= sum(EXECUTABLE_REGIONS) - sum(HEAP_EXTENSIONS)
