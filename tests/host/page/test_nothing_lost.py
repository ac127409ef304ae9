"""Reloads, a killed server, a second window, and a file changed by hand."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sightstick.errors import SightstickError
from sightstick.maps.compile import compile_map
from sightstick.maps.load import load_map
from sightstick.page.folder import Folder
from sightstick.page.land.draft import Draft
from sightstick.page.land.drawing import from_drawing
from tests.support.table_page import command, sample, until

FORMATS = Path(__file__).parents[2] / "fixtures" / "formats"
BY_HAND = '\n[[wall]]\nname = "Typed wall"\npoints = [[100, 100], [200, 100]]\n'


def draw_wood(umpire, x):
    umpire.press("Wood")
    umpire.draw_round(x, 900, 100)


def test_half_drawn_and_faulty_edits_outlive_a_reload_and_a_killed_server(window, bare_map):
    with command(bare_map) as first:
        umpire = window(first.address + "#draw")
        draw_wood(umpire, 300)
        umpire.page.get_by_label("Height").fill("tall")
        umpire.shows('"tall" is not a length', "#banners")
        umpire.press("Wall")
        umpire.click((900, 200))
        umpire.page.reload()
        expect(umpire.page.locator(".handle")).to_have_count(1)
    umpire.shows("Sightstick has stopped", "#banners")
    umpire.click((1200, 300))
    umpire.page.goto("about:blank")

    with command(bare_map, port=first.port):
        umpire.page.goto(first.address + "#draw")
        expect(umpire.page.locator(".handle")).to_have_count(2)
        umpire.shows('"tall" is not a length', "#banners")
    umpire.shows("Sightstick has stopped", "#banners")
    umpire.press("Finish")

    with command(bare_map, port=first.port):
        other = window(first.address + "#draw")  # another browser, which has only what the server kept
        other.shows("Wall 1", "#board")
        other.press("Wood 1")
        other.page.get_by_label("Height").fill("40 ft")
        expect(umpire.page.locator(".banner")).to_have_count(0)
        umpire.press("Save")
        other.shows("Saved", ".actions")
    field = load_map(bare_map)
    assert (field.areas[0].height_m, len(field.walls[0].points)) == (pytest.approx(12.192), 2)


def test_a_file_changed_by_hand_is_shown_or_else_asked_about(serve, window, bare_map):
    umpire = window(serve(bare_map) + "#draw")
    umpire.shows("No hills yet")
    bare_map.write_text(bare_map.read_text() + BY_HAND)
    umpire.shows("Typed wall", "#board")

    draw_wood(umpire, 300)
    expect(umpire.page.get_by_role("button", name="Save", exact=True)).to_be_enabled()
    bare_map.write_text(typed := bare_map.read_text().replace("Typed wall", "Retyped wall"))
    umpire.press("Save")
    umpire.shows("first choose which to keep", "#toast")
    assert bare_map.read_text() == typed

    umpire.press("Keep my drawing")
    umpire.shows("kept as bare-earlier.toml", "#toast")
    assert bare_map.with_name("bare-earlier.toml").read_text() == typed
    assert [feature.name for feature in load_map(bare_map).features] == ["Wood 1", "Typed wall"]


def test_play_goes_on_in_a_folder_that_cannot_be_written(serve, window, bare_map, monkeypatch):
    def refuse(path, _):
        raise SightstickError(f"{path}: cannot write it: Read-only file system")

    def reopen():
        umpire.page.get_by_role("button", name="bare.toml").click()
        umpire.page.get_by_role("button", name="Two hills").first.click()
        umpire.shows("Windmill Hill", "#board")
        umpire.page.get_by_role("button", name="two-hills.toml").first.click()
        umpire.page.get_by_role("button", name="bare.toml").click()
        umpire.shows("Hill 1", "#board")

    sample(bare_map.parent, "two-hills")
    monkeypatch.setattr("sightstick.page.land.draft.write_atomic", refuse)
    umpire = window(serve(bare_map) + "#draw")
    umpire.press("Hill")
    umpire.draw_round(500, 400, 100)
    umpire.shows("only in this browser. bare.table.json: cannot write it", "#panel")
    expect(umpire.page.locator("path.summit")).to_have_count(1)
    umpire.tab("See")
    umpire.shows("by Hill 1", ".verdict")
    reopen()
    umpire.shows("only in this browser", "#panel")

    monkeypatch.undo()
    reopen()
    until(bare_map.with_suffix(".table.json").exists)
    expect(umpire.page.locator(".banner")).to_have_count(0)
    assert len(Draft(Folder(bare_map.parent), bare_map.name).work["map"]["hill"]) == 1


def renamed(draft, name):
    return draft.work | {"map": draft.work["map"] | {"name": name}}


def test_an_edit_made_while_the_server_was_down_does_not_overwrite_a_changed_file(bare_map):
    folder = Folder(bare_map.parent)
    before = Draft(folder, bare_map.name)
    bare_map.write_text(bare_map.read_text() + BY_HAND)
    after = Draft(folder, bare_map.name)
    after.edit(renamed(before, "Drawn"), before.origin, "a window")
    with pytest.raises(SightstickError, match="changed outside this page"):
        after.save()
    after.take_file()
    assert (after.work["map"]["name"], len(after.work["map"]["wall"]), after.conflict) == ("Bare", 1, False)


@pytest.mark.parametrize("typed", ["name = ", None])
def test_a_drawing_survives_its_file_being_broken_or_deleted(bare_map, typed):
    draft = Draft(Folder(bare_map.parent), bare_map.name)
    draft.edit(renamed(draft, "Drawn"), draft.origin, "a window")
    bare_map.write_text(typed) if typed else bare_map.unlink()
    assert draft.refresh()
    assert draft.conflict
    assert draft.file_fault
    copy = draft.overrule_file()
    assert load_map(bare_map).name == "Drawn"
    assert (copy and bare_map.with_name(copy).read_text()) == typed


@pytest.mark.parametrize("name", ["two-hills", "long-ridge", "starter"])
def test_saving_changes_only_what_was_edited(tmp_path, name):
    file = sample(tmp_path, name)
    text, draft = file.read_text(), Draft(Folder(tmp_path), file.name)
    old_name = draft.saved.name
    assert compile_map(from_drawing(draft.work["map"], None)) == compile_map(draft.saved)
    draft.edit(renamed(draft, "Renamed"), draft.origin, "a window")
    draft.save()
    assert file.read_text() == text.replace(f'name = "{old_name}"', 'name = "Renamed"')


def test_the_first_format_of_the_work_in_progress_opens(tmp_path):
    for file in FORMATS.glob("table-page-1.*"):
        shutil.copy(file, tmp_path)
    work = Draft(Folder(tmp_path), "table-page-1.toml").work
    assert [hill["name"] for hill in work["map"]["hill"]] == ["Unsaved hill"]
    assert (len(work["sketch"]["points"]), len(work["units"]), len(work["smoke"])) == (2, 2, 1)


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 2}', "format 2 is newer"), ("{", "damaged"), ("[]", "damaged")]
)
def test_unreadable_work_in_progress_is_named_and_left_alone(bare_map, text, cause):
    bare_map.with_suffix(".table.json").write_text(text)
    with pytest.raises(SightstickError, match=rf"bare\.table\.json.*{cause}"):
        Draft(Folder(bare_map.parent), bare_map.name)
    assert bare_map.with_suffix(".table.json").read_text() == text
