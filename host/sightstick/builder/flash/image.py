"""Writes a MicroPython image with esptool."""

import time
from contextlib import suppress
from pathlib import Path

from esptool import FatalError, cmds

from sightstick.builder.flash import rescue
from sightstick.builder.flash.prompt import NoPrompt, open_prompt
from sightstick.errors import SightstickError
from sightstick.link.ports import close_port, open_port, the_only_port

_IMAGE_MAGIC = b"\xe9"
_PARTITION_MAGIC = b"\xaa\x50"
_PARTITION_TABLE_ADDRESS = 0x8000
_BOOTLOADER_ADDRESSES = (0x0000, 0x1000)  # ESP32-S3, ESP32
_FAST_BAUD = 460800
RESTART_WAIT_S = 20


def write_image(port: str | None, image: Path, erase: bool) -> str:
    """Returns the board's port once it has restarted. `install` then puts back whatever was erased."""
    try:
        content = image.read_bytes()
    except OSError as error:
        raise SightstickError(f"{image}: cannot read it: {error.strerror}") from error
    address = _address(content, image)
    name = port or the_only_port()
    with suppress(NoPrompt), open_prompt(name) as prompt:  # a new board has no prompt, and nothing to save
        if prompt.interpreter().name == "micropython":
            rescue.save(prompt)
    try:
        with cmds.detect_chip(name) as rom:
            if address != rom.BOOTLOADER_FLASH_OFFSET:
                raise SightstickError(f"{image} is not an image for this board's {rom.CHIP_NAME}")
            chip = cmds.run_stub(rom)
            chip.change_baud(_FAST_BAUD)
            cmds.attach_flash(chip)
            cmds.write_flash(chip, [(address, content)], erase_all=erase)
            if rom.CHIP_NAME == "ESP32-S3":
                # A reset over its own USB does not read BOOT again, and would leave it in the bootloader.
                # So would the flag that MicroPython sets to get there.
                chip.write_reg(chip.RTC_CNTL_OPTION1_REG, 0, chip.RTC_CNTL_FORCE_DOWNLOAD_BOOT_MASK)
                cmds.reset_chip(chip, "watchdog-reset")
            else:
                cmds.reset_chip(chip, "hard-reset")
    except (FatalError, OSError) as error:
        raise SightstickError(
            f"esptool could not write to {name}: {error}\n"
            "Hold the board's BOOT button while you press RESET, and run this command again"
        ) from error
    return _await_port(port)


def _address(content: bytes, image: Path) -> int:
    """A whole image starts with the bootloader, and its partition table shows where that belongs."""
    for address in _BOOTLOADER_ADDRESSES:
        if content.startswith(_IMAGE_MAGIC) and content.startswith(
            _PARTITION_MAGIC, _PARTITION_TABLE_ADDRESS - address
        ):
            return address
    raise SightstickError(f"{image} is not a whole ESP32 image. Download the .bin, not the .uf2 or .app-bin")


def _await_port(port: str | None) -> str:
    """Native USB vanishes while the board restarts, and may come back under another name."""
    for _ in range(RESTART_WAIT_S):
        time.sleep(1)
        with suppress(SightstickError):
            name = port or the_only_port()
            close_port(open_port(name))
            return name
    raise SightstickError("the image is written. Press the board's RESET button, and run `sightstick flash`")
