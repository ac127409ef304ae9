"""Zones, verdicts, units and smoke on the page are those of the Python rules."""

from random import Random

from playwright.sync_api import expect

from sightstick.maps.load import load_map
from sightstick.sight import SightLines
from tests.support.table_page import CabledStick, sample

SHADED = """(canvas, places) => places.map(([x, y]) => canvas.getContext("2d").getImageData(
    Math.round(x / 1800 * (canvas.width - 1)), Math.round((1 - y / 1200) * (canvas.height - 1)), 1, 1
).data[3] > 0)"""
MOVE_BETWEEN_FRAMES = """(board, [clientX, clientY]) =>
    board.dispatchEvent(new PointerEvent("pointerrawupdate", { pointerId: 1, clientX, clientY }))"""


def move_ends(umpire, observer, target):
    umpire.shows("Blocked", ".verdict")
    umpire.page.locator(".observer .pupil").hover()
    umpire.page.mouse.down()
    umpire.page.mouse.move(*umpire.px(*observer), steps=3)
    umpire.page.mouse.up()
    umpire.click(target)


def test_zones_and_verdicts_follow_the_observer_under_each_rule(serve, window, tmp_path):
    file, rng = sample(tmp_path, "two-hills"), Random(1)
    umpire = window(serve(file))
    move_ends(umpire, (250, 430), (850, 430))
    for rule, label, verdict, working in (
        ("low-ground", "Low ground", "Blockedby Windmill Hill", ".construction"),
        ("traditional", "Traditional", "Clear", ".sightline.clear"),
        ("elevation", "Elevation", "Blockedby ground", ".profile"),
    ):
        umpire.page.get_by_role("button", name=label).click()
        umpire.shows(verdict, ".verdict")
        expect(umpire.page.locator(working)).to_have_count(1)
        umpire.shows("% of the table is hidden")

        lines, expected = SightLines(load_map(file), rule), {}
        for x, y in ((rng.uniform(30, 1770), rng.uniform(30, 1170)) for _ in range(120)):
            nearby = {
                lines.verdict((250, 430), (x + dx, y + dy)).verdict for dx in (-20, 20) for dy in (-20, 20)
            }
            if len(nearby) == 1:
                expected[x, y] = nearby == {"blocked"}
        assert set(expected.values()) == {True, False}
        assert umpire.page.locator("canvas").evaluate(SHADED, list(expected)) == list(expected.values())


def test_a_dragged_end_is_asked_about_ahead_of_the_frame_and_remembered(serve, window, bare_map):
    umpire = window(serve(bare_map))
    umpire.click((300, 600))
    umpire.page.mouse.move(*umpire.px(900, 240))
    umpire.page.mouse.down()
    umpire.page.mouse.move(*umpire.px(900, 600))
    umpire.shows("600 mm", ".range")
    umpire.page.locator("#board").evaluate(MOVE_BETWEEN_FRAMES, umpire.px(1300, 600))
    umpire.shows("1,000 mm", ".range")
    umpire.page.mouse.up()
    umpire.page.reload()
    umpire.shows("1,000 mm", ".range")


def test_a_new_verdict_is_not_held_back_with_the_figures_of_a_drag(serve, window, tmp_path):
    umpire = window(serve(sample(tmp_path, "two-hills")))
    move_ends(umpire, (250, 430), (850, 430))
    umpire.shows("600 mm", ".range")
    umpire.page.locator(".target .pupil").hover()
    umpire.page.evaluate("window.setTimeout = () => 0; null")  # so the figures are never released
    umpire.page.mouse.down()
    umpire.page.mouse.move(*umpire.px(850, 400))
    umpire.shows("Blocked", ".verdict")
    umpire.page.mouse.move(*umpire.px(240, 430))
    umpire.shows("Clear", ".verdict")
    umpire.page.mouse.move(*umpire.px(200, 430))
    umpire.page.mouse.up()
    umpire.shows("50 mm", ".range")


def test_a_faulty_drawing_gets_no_verdict(serve, window, bare_map):
    umpire = window(serve(bare_map) + "#draw")
    umpire.press("Wood")
    umpire.click((300, 300), (600, 600), (600, 300), (300, 600))
    umpire.press("Finish")
    umpire.shows('Area "Wood 1", outline: the outline crosses itself', "#banners")
    umpire.tab("See")
    umpire.shows("No verdict", ".verdict")
    expect(umpire.page.locator("canvas")).to_be_hidden()


def test_smoke_parts_two_units_and_reaches_the_stick_through_a_pulled_cable(serve, window, stack, bare_map):
    stick = stack.enter_context(CabledStick(load_map(bare_map)))
    umpire = window(serve(bare_map, stick.find))
    for tool, place in ("Blue unit", (400, 900)), ("Red unit", (1400, 900)):
        umpire.press(tool)
        umpire.click(place)
    umpire.shows("Blue 1sees Red 1")

    umpire.shows("Stick needs a sync")
    umpire.press("Lay smoke")
    umpire.click((900, 900))
    umpire.shows("Blue 1sees nobody")
    umpire.shows("Stick has this map")

    stick.cable.pull()
    umpire.shows("Stick unplugged")
    umpire.click((900, 600))
    umpire.shows("sync is waiting")
    stick.cable.plug()
    umpire.shows("Stick has this map")
    stick.cable.pull()
    umpire.shows("Stick unplugged")
    assert [area.kind for area in stick.stored("Bare").areas] == ["smoke", "smoke"]
    assert not load_map(bare_map).areas
