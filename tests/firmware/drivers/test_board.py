from itertools import groupby
from random import Random

import pytest

from sightstick.sim.parts import Parts
from sightstick_fw.drivers.buttons import FIX, MODE, SIGHT
from tests.support.breadboard import Breadboard

PICTURE = Random(0).randbytes(1024)
DARK = bytes(1024)


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_the_oled_never_shows_noise_and_no_poll_takes_long(address):
    bench = Breadboard(Parts(oled_address=address))
    oled = bench.board.oled
    oled.buffer[:] = PICTURE
    for _ in range(9):
        assert bench.circuit.oled_pixels == DARK
        before_s = bench.t_s
        oled.poll()
        assert bench.t_s - before_s < 0.004
    assert bench.circuit.oled_pixels == PICTURE
    oled.power(False)
    assert bench.circuit.oled_pixels == DARK
    oled.power(True)
    oled.poll()
    assert bench.circuit.oled_pixels == PICTURE


def test_a_page_that_always_changes_starves_no_other():
    bench = Breadboard()
    oled = bench.board.oled
    bench.poll(oled.poll, 0.3)
    oled.buffer[7 * 128] = 1
    oled.touch(7)
    for _ in range(2):
        oled.touch(0)
        oled.poll()
    assert bench.circuit.oled_pixels[7 * 128] == 1


def test_an_oled_that_comes_loose_is_set_up_and_drawn_again():
    bench = Breadboard(Parts(missing=("oled",)))
    oled = bench.board.oled
    oled.buffer[:] = PICTURE
    for _ in range(2):
        bench.set_missing("oled")
        oled.touch(0)
        bench.poll(oled.poll, 0.2)
        assert not oled.ok
        bench.set_missing()
        bench.poll(oled.poll, 2.5)
        assert bench.circuit.oled_pixels == PICTURE


@pytest.mark.parametrize("poll_ms", [1, 20])
@pytest.mark.parametrize(("name", "bit"), [("fix", FIX), ("sight", SIGHT), ("mode", MODE)])
def test_a_bouncing_button_is_one_press(name, bit, poll_ms):
    bench = Breadboard()
    bench.hand.wait(0.1)
    bench.hand.tap(name)
    seen = []
    while bench.hand.busy:
        seen.append(bench.board.buttons.poll())
        bench.board.clock.sleep_ms(poll_ms)
    assert [state for state, _ in groupby(seen)] == [0, bit, 0]


def test_the_gauge_is_clamped_and_may_be_absent():
    bench = Breadboard()
    gauge = bench.board.gauge
    bench.circuit.gauge.millivolts, bench.circuit.gauge.percent = 4190, 115
    assert (gauge.millivolts(), gauge.percent()) == (4190, 100)
    bench.set_missing("gauge")
    assert (gauge.millivolts(), gauge.percent()) == (None, None)


def test_the_console_passes_every_byte_and_never_waits_for_the_uart():
    bench = Breadboard()
    serial, text = bench.board.serial, bytes(range(4, 256))
    bench.cable.host_listens = True
    bench.cable.send_to_stick(text, bench.circuit.now_us)
    assert b"".join(bench.poll(serial.read, 0.1)) == text
    unsent = text * 4
    while unsent:
        before_s = bench.t_s
        unsent = unsent[serial.write(unsent) :]
        assert bench.t_s - before_s < 0.001
        bench.board.clock.sleep_ms(3)
    assert bytes(byte for _, byte in bench.cable.to_host) == text * 4


def test_a_usb_host_that_stops_reading_costs_one_stall_in_ten_seconds():
    bench = Breadboard()
    bench.cable.host_listens = bench.cable.native_usb = True
    frames = bench.poll(lambda: bench.board.serial.write(bytes(100)), 10)
    assert len(frames) >= 9.5 * 50


def test_power_down_leaves_nothing_lit():
    bench = Breadboard(board="devkit")
    board = bench.board
    board.oled.buffer[:] = PICTURE
    board.strip.fill(0x102030)
    board.strip.show()
    board.laser.beam(True)
    bench.poll(lambda: (board.laser.poll(), board.oled.poll()), 0.6)
    assert bench.circuit.strip_bytes == b"\x20\x10\x30" * 72 and bench.circuit.laser.beam_on
    board.power_down()
    assert bench.esp32.deep_asleep and not bench.circuit.laser.beam_on
    assert not any(bench.circuit.strip_bytes + bench.circuit.oled_pixels)
