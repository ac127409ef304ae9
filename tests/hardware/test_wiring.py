import re
from xml.etree import ElementTree

import pytest

from hardware.design import FOLDER
from hardware.diagram import draw_wiring
from hardware.wiring import SUPPLY_VOLTS, harness
from sightstick_fw.settings import PINS, Settings

each_board = pytest.mark.parametrize("board", PINS)


def parts_of(board):
    return {part.name: part for part in harness(Settings({"board": board}))}


def wires_of(part):
    return {wire.part_pin: wire for wire in part.wires}


def words_in(path):
    return [text.text for text in ElementTree.parse(path).findall(".//{*}text")]


@each_board
def test_the_published_diagram_shows_the_firmwares_pins(board):
    drawing = ElementTree.parse(FOLDER / "pictures" / f"wiring-{board}.svg")
    wires = {role: gpio for role, gpio in PINS[board].items() if role != "ldo2_enable"}  # on the board
    labels = {role: drawing.find(f".//*[@id='{role}']/{{*}}text").text for role in wires}
    assert {role: int(re.search(r"GPIO (\d+)", label)[1]) for role, label in labels.items()} == wires


@each_board
def test_the_published_diagram_is_current(board, tmp_path):
    draw_wiring(Settings({"board": board}), tmp_path / "fresh.svg")
    assert words_in(tmp_path / "fresh.svg") == words_in(FOLDER / "pictures" / f"wiring-{board}.svg")


@each_board
def test_the_laser_has_a_safe_supply_crossed_wires_and_pull_ups(board):
    laser = parts_of(board)["Laser"]
    wires = wires_of(laser)
    assert 2.5 <= SUPPLY_VOLTS[wires["VCC"].board_pin] < 3.5
    assert (wires["TXD"].role, wires["RXD"].role) == ("laser_rx", "laser_tx")
    assert {(a, b) for name, a, b in laser.across if "kΩ" in name} == {("VCC", "TXD"), ("VCC", "RXD")}


@each_board
def test_the_strip_is_protected_and_can_read_its_data(board):
    strip = parts_of(board)["LED strip"]
    wires = wires_of(strip)
    assert 300 <= int(wires["DIN"].through[-1].removesuffix(" Ω")) <= 500
    assert [(a, b) for name, a, b in strip.across if "µF" in name] == [("+5V", "GND")]
    shifted = any("74AHCT125" in component for component in wires["DIN"].through)
    assert shifted == (0.7 * SUPPLY_VOLTS[wires["+5V"].board_pin] > 3.3)


def test_nothing_hangs_on_the_cell_but_through_the_switch():
    parts = parts_of("feathers3d")
    live = [wire for part in parts.values() for wire in part.wires if wire.board_pin == "BAT"]
    assert [wire.through for wire in live] == [("switch, row A",)]
    assert {wire.board_pin for wire in parts["Switch"].wires} == {"En", "GND"}


def test_a_moved_pin_is_drawn_where_it_was_moved_to(tmp_path):
    draw_wiring(Settings({"pin_fix": 36}), tmp_path / "moved.svg")
    assert "SCK (GPIO 36)" in words_in(tmp_path / "moved.svg")
