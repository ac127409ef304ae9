"""The naval console, and what the projector and the sides are sent."""

import pytest
from playwright.sync_api import expect

from sightstick.errors import SightstickError
from sightstick.maps.load import load_map
from sightstick.naval.game import Game, log_beside
from tests.support.table_page import CabledStick, command, until

# Bulwark and Corsair are sure to sight each other. The other two lie far beyond anyone's sight.
UNITS = (
    ("Bulwark", "Blue", "A", 800, 600),
    ("Corsair", "Red", "A", 900, 600),
    ("Lurker", "Red", "E", 31777, 5555),
    ("Prowler", "Blue", "E", -28333, 4444),
)


@pytest.fixture
def scenario(tmp_path):
    text = 'name = "Trial"\nscale = "1 mm = 20 yd"\n[conditions]\nvisibility = 50\n'
    for name, side, size, x, y in UNITS:
        text += f'[[unit]]\nname = "{name}"\nside = "{side}"\nkind = "ship"\nsize = "{size}"\n'
        text += f'at = [{x}, {y}]\ncourse = 0\nspeed_kt = 10\ncrew = "veteran"\n'
    (file := tmp_path / "trial.toml").write_text(text)
    return file


def test_a_turn_is_played_and_no_roll_is_lost_or_thrown_again(window, scenario):
    with command(scenario) as first:
        umpire = window(first.address)
        umpire.press("Make 2 rolls")
        expect(umpire.page.locator(".die")).to_have_count(2)
        dice = umpire.page.locator(".die").all_inner_texts()
    umpire.shows("Sightstick has stopped")

    with command(scenario, port=first.port):
        expect(umpire.page.locator(".banner")).to_have_count(0)
        expect(umpire.page.locator(".die")).to_have_text(dice)
        umpire.page.get_by_role("button", name="Bulwark → Corsair").click()
        umpire.shows("Range 2,000 yd is within", ".roll .working")
        umpire.shows("chance 100 %", ".roll .working")
        expect(umpire.page.locator(".rings circle")).to_have_count(3)

        umpire.press("Units")
        umpire.page.get_by_role("button", name="Bulwark").click()
        umpire.page.get_by_label("Course").fill("90")
        umpire.page.get_by_label("Course").press("Enter")
        umpire.shows("course 90", "#toast")
        umpire.page.get_by_role("button", name="End turn").dblclick()
        umpire.shows("Turn 2", ".turn")
        umpire.press("Log")
        umpire.shows("Turn 1 ends", ".log")

    game = Game(log_beside(scenario))
    assert [str(row[-1]) for entry in game.history.entries for row in entry.get("rolls", ())] == dice
    assert (game.plot.turn, game.plot.unit("Bulwark").at) == (2, (850, 600))


def test_an_open_game_takes_a_sticks_shot_and_a_real_die(serve, window, stack, scenario, bare_map):
    stick = stack.enter_context(CabledStick(load_map(bare_map)))
    stick.hand.rest_at_home()
    umpire = window(serve(scenario, stick.find))
    umpire.press("Conditions")
    umpire.press("New game…")
    umpire.page.get_by_label("Kind of game").select_option("open")
    umpire.page.get_by_label("Dice").select_option("real")
    umpire.press("Begin")
    umpire.shows("kept as trial-earlier.game.jsonl", "#toast")
    umpire.press("Rolls")
    umpire.press("Measure with the stick")
    until(lambda: "Corsair" in " ".join(stick.screen()))
    stick.hand.place(300, 300)
    stick.hand.sight(1000, 300)
    expect(umpire.page.get_by_role("button", name="Bulwark → Corsair")).not_to_contain_text("2,000 yd")
    umpire.page.get_by_label("Die of Bulwark for Corsair").fill("37")
    umpire.page.keyboard.press("Enter")
    umpire.shows("37", ".die")
    ((odds, die),) = Game(log_beside(scenario)).rolls()
    assert (odds.range_yd, die) == (pytest.approx(14_000, abs=250), 37)


def test_no_hidden_ship_is_in_the_traffic_to_the_projector_or_the_other_side(serve, window, scenario):
    address = serve(scenario)
    umpire, projector, blue = (
        window(address + view, overhear=True) for view in ("", "projector", "side/Blue")
    )
    projector.shows("Nothing yet")
    blue.shows("Your lookouts report nothing")
    assert "Corsair" not in "".join(projector.heard + blue.heard)
    assert "Bulwark" not in "".join(projector.heard)

    umpire.press("Make 2 rolls")
    projector.shows("Corsair", "#story")
    blue.shows("2,000 yd from Bulwark", "#story")
    umpire.press("End turn")
    for screen in projector, blue:
        screen.shows("Turn 2")

    seed = Game(log_beside(scenario)).seed
    assert all(secret in "".join(umpire.heard) for secret in ("Lurker", "31777", seed))
    for secret in "Lurker", "31777", seed:
        assert secret not in "".join(projector.heard + blue.heard)
    for secret in "Prowler", "28333":
        assert secret in "".join(blue.heard)
        assert secret not in "".join(projector.heard)


def test_a_game_whose_rolls_cannot_be_logged_is_refused(serve, scenario):
    scenario.with_name(f".{log_beside(scenario).name}.lock").mkdir()
    with pytest.raises(SightstickError, match=r"trial\.toml: its rolls cannot be logged"):
        serve(scenario)
