"""A battle map is uploaded, lined up and played on, by mouse."""

from playwright.sync_api import expect

from .test_page import browser, choose, click_hex, press, settle, visit  # noqa: F401
from support.hosting import declare, lines_in
from support.maps import image, vtt


def upload(page, name, data):
    with page.expect_file_chooser() as chooser:
        press(page, "Upload a map…")
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def test_a_map_is_uploaded_lined_up_and_its_door_opened(host, visit, log):  # noqa: F811
    seats = host("seed 1", "fighter Aiko side=red at=9,0", "fighter Bram side=blue at=11,0")
    page = visit(seats.link())
    press(page, "Map")
    upload(page, "cave.svg", b"<svg/>")
    expect(page.locator("#notice")).to_contain_text("is an SVG")
    upload(page, "cave.png", image())
    page.get_by_label("Yards wide").fill("12")
    press(page, "Apply")
    expect(page.locator(".backdrop")).to_have_attribute("width", str(12 * 32 * 3**0.5))
    upload(page, "cellar.dd2vtt", vtt())
    expect(page.get_by_label("Feet a square")).to_have_value("5")
    for way in ("south", "north"):
        press(page, f"Shift {way}")
    press(page, "Door")
    for open_hexes in (2, 0):
        click_hex(page, 10, 0)
        expect(page.locator("path.open-door")).to_have_count(open_hexes)
        page.wait_for_timeout(500)  # a double tap counts once
    assert lines_in(log)[-4:] == ["map x=0 y=0.25", "map x=0 y=0", "door open 10,0", "door close 10,0"]

    declare(log, "begin")
    player = visit(seats.link("Aiko"))
    expect(player.locator(".backdrop[href]")).to_have_count(1)
    player.get_by_text("Move", exact=True).and_(player.locator(".tab")).click()
    player.locator(".control", has_text="Open").click()
    expect(page.locator("path.open-door")).to_have_count(2)
