import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

PROGRAM = """
import runpy, sightstick
assert "unpacked" in sightstick.__file__
from sightstick.image.files import firmware_files
assert {"main.py", "neopixel_write.mpy", "neopixel.mpy"} <= set(firmware_files("xtensawin"))
runpy.run_module("sightstick", run_name="__main__")
"""


def test_the_wheel_holds_the_firmware_and_plays_the_demo_outside_the_checkout(tmp_path):
    builder = WheelBuilder(str(Path(__file__).parents[2]))
    with zipfile.ZipFile(next(builder.build(directory=str(tmp_path), versions=["standard"]))) as wheel:
        wheel.extractall(tmp_path / "unpacked")
        tops = {name.split("/")[0] for name in wheel.namelist() if "dist-info" not in name}
    assert tops == {"sightstick", "sightstick_fw"}
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "unpacked")}
    shown = subprocess.check_output([sys.executable, "-c", PROGRAM, "demo"], cwd=tmp_path, env=environment)
    assert b"by Windmill Hill" in shown
