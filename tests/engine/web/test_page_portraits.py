"""Portraits on the page, in the replay, and by their route."""

import httpx
from playwright.sync_api import expect

from fightlog.engine import Fight
from fightlog.engine.commands import Portrait
from fightlog.engine.formats.export import export
from fightlog.engine.formats.pictures import read_portrait

from .test_page import browser, card, entry, press, visit  # noqa: F401
from support.hosting import DUEL, declare
from support.pictures import picture_file

DECODED = """async (image) => {
    const copy = Object.assign(new Image(), { src: image.getAttribute("href") });
    await copy.decode();
    return copy.naturalWidth;
}"""


def choose_file(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Portrait…").click()
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": data})


def check_shown(page):
    for place in (page.locator('.token[data-fighter="Aiko"]'), card(page, "Aiko")):
        assert place.locator("image").evaluate(DECODED) == 40
    shapes = [card(page, who).locator(".emblem > path").get_attribute("d") for who in ("Aiko", "Bram")]
    assert card(page, "Aiko").locator(".frame").get_attribute("d") == shapes[0] != shapes[1]


def test_a_portrait_is_uploaded_and_shown_live_and_in_the_replay(host, visit, log, tmp_path):  # noqa: F811
    seats = host(*DUEL[:-1])
    page = visit(seats.link())
    card(page, "Aiko").click()
    choose_file(page, "a.png", b"<svg/>")
    expect(page.get_by_text("a.png is an SVG")).to_be_visible()
    choose_file(page, "a.png", picture_file())
    check_shown(page)
    with Fight.open(log) as fight:
        (file := tmp_path / "a.html").write_text(export(fight, "html").text, "utf-8")
    press(page, "No portrait")
    expect(page.locator("image")).to_have_count(0)
    player = visit(seats.link("Bram"))
    entry(player, 6).locator(".told").click()
    check_shown(player)
    check_shown(visit(file.as_uri()))


def test_a_seat_gets_only_pictures_that_it_can_see_and_may_cache_them(host, log):
    seats, picture = host(*DUEL), read_portrait(picture_file(), "a")
    declare(log, Portrait("Aiko", picture=picture))

    def ask(who, path=f"picture/{picture.sha256}", method="GET"):
        address, _, token = seats.link(who).partition("#")
        headers = {"authorization": f"Bearer {token}"}
        return httpx.request(method, f"{address}api/{path}", headers=headers, trust_env=False)

    seen = ask("Bram")
    assert (seen.content, seen.headers["content-type"]) == (picture.data, "image/webp")
    assert seen.headers["cache-control"] == "private, max-age=31536000, immutable"
    assert ask("Bram", "upload?portrait=Bram&after=7", "POST").status_code == 403
    declare(log, "Aiko portrait none")
    gone, never = ask("Bram"), ask("Bram", f"picture/{'0' * 64}")
    assert (gone.status_code, gone.content, gone.headers["cache-control"]) == (404, never.content, "no-store")
    assert ask(None).content == picture.data
    other = read_portrait(picture_file("blue"), "b")
    declare(log, "fighter Lurker side=red at=5,5 hidden", Portrait("Lurker", picture=other))
    paths = [f"picture/{other.sha256}{query}" for query in ("", "?at=10")]
    assert [ask(who, path).status_code for who in ("Aiko", "Bram") for path in paths] == [200, 200, 404, 404]
    with Fight.open(log) as fight:
        assert [other.sha256 in export(fight, "html", side=side).text for side in ("red", "blue")] == [
            True,
            False,
        ]
    declare(log, "gm set Lurker.hidden no")
    assert [ask("Bram", path).status_code for path in paths] == [200, 200]
