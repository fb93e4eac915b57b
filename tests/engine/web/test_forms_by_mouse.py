"""The generated forms in a real browser."""

import os

import pytest
from playwright.sync_api import expect

from fightlog.engine import Fight

from support.hosting import DUEL, declare, find_browser, launched, lines_in

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def page():
    if not (program := find_browser()):
        (pytest.fail if os.environ.get("FIGHTLOG_REQUIRE_BROWSER") else pytest.skip)("no Chromium was found")
    with launched(program) as browser:
        page, faults = browser.new_page(viewport={"width": 1400, "height": 900}), []
        page.on("pageerror", lambda error: faults.append(error))
        page.set_default_timeout(15_000)
        yield page
        assert faults == []


def settle(page):
    expect(page.locator('[aria-busy="true"]')).to_have_count(0)


def press(page, name):
    within = page.locator("#sheet") if page.locator("#sheet").is_visible() else page
    within.get_by_role("button", name=name, exact=True).click()
    settle(page)


def pick(page, key, value):
    page.locator(f'[data-field="{key}"] select').select_option(value)
    settle(page)


def send(page, log, line, kept=None):
    expect(page.locator(".composer .line")).to_have_text(line)
    press(page, "Declare")
    expect(page.locator("#sheet")).to_be_hidden()
    assert lines_in(log)[-1] == (kept or line)


def click_hex(page, q, r):
    where = """([q, r]) => new DOMPoint(48 * q, 32 * Math.sqrt(3) * (r + q / 2))
        .matrixTransform(document.querySelector(".map").getScreenCTM()).toJSON()"""
    point = page.evaluate(where, [q, r])
    page.mouse.click(point["x"], point["y"])


def test_a_turn_is_put_together_from_pickers(page, host, log):
    page.goto(host(*DUEL[:-1], "Aiko carry knife", "begin").link())
    expect(page.locator('.controls [aria-disabled="true"]').first).to_be_attached()
    expect(page.locator('.controls [aria-disabled="true"] ~ [aria-disabled="false"]')).to_have_count(0)
    press(page, "Weapons")
    cut = "all => all.filter((text) => text.scrollWidth > text.clientWidth).length"
    expect(page.locator(".control small").first).to_be_visible()
    assert page.locator(".control .what :is(b, small)").evaluate_all(cut) == 0
    press(page, "Ready with…")
    pick(page, "item", "knife")
    pick(page, "grip", "reversed")
    pick(page, "hands", "off")
    send(page, log, "Aiko ready knife grip=reversed hands=off")

    press(page, "End turn")
    press(page, "Tactics")
    press(page, "Wait for…")
    pick(page, "for", "moves")
    pick(page, "do", "attack")
    pick(page, "do.0.target", "Aiko")
    send(page, log, 'Bram wait for=moves do="attack Aiko"')

    press(page, "More…")
    page.locator("[data-verb=place]").click()
    pick(page, "item", "axe")
    press(page, "Pick on the map")
    click_hex(page, 1, 0)
    send(page, log, "place axe at=1,0")

    press(page, "GM")
    press(page, "Add a fighter…")
    page.get_by_label("Name").fill("Late")
    press(page, "Pick on the map")
    click_hex(page, -1, 0)
    press(page, "Add fighter")
    assert lines_in(log)[-1] == "fighter Late at=-1,0"
    press(page, "Add a fighter…")
    page.get_by_label("Name").fill("Later")
    press(page, "Add fighter")
    click_hex(page, -1, 1)
    expect(page.locator(".card", has_text="Later")).to_be_visible()
    assert lines_in(log)[-1] == "fighter Later at=-1,1"


def test_a_player_who_is_hit_retreats_their_own_way_and_changes_stance(page, host, log):
    lines = ("set stances on", "set dice table side=blue", *DUEL[:-1], "Bram skill Athletics 2")
    seats = host(*lines, "begin turns=Aiko,Bram initiative=3,3")
    declare(log, "Aiko attack Bram mode=swing hit=9")
    page.goto(seats.link("Bram"))
    press(page, "Dodge with…")
    pick(page, "retreat", "se")
    expect(page.locator("#summons button")).to_have_count(0)
    page.get_by_text("Dice and rulings").click()
    pick(page, "called", "defense=")
    page.get_by_label("Totals rolled", exact=True).fill("7")
    press(page, "Add to Totals rolled")
    send(page, log, "Bram dodge retreat=se defense=7", "Bram dodge retreat=se Bram.defense=7")
    press(page, "Bram: change stance…")
    pick(page, "stance", "passive")
    send(page, log, "Bram stance passive")


def test_setting_up_outlasts_a_bad_file_and_arms_an_archer(page, host, log):
    page.goto(host().link())
    files = {"a.fight": b"fighter Aiko", "bad.gcs": b"{", "b.fight": b"fighter Bram"}
    page.locator("input[type=file]").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text} for name, text in files.items()]
    )
    expect(page.locator("#notice")).to_contain_text("bad.gcs was left out")
    expect(page.locator(".card")).to_have_count(2)
    page.get_by_label("Is on").select_option("bram")
    settle(page)
    page.get_by_label("Name").fill("Kofi")
    page.get_by_label("Weapon", exact=True).select_option("bow")
    press(page, "Add fighter")
    expect(page.locator(".card", has_text="Kofi")).to_contain_text("arrow")
    page.get_by_label("Change").select_option("leave")
    expect(page.locator(".composer .line")).to_contain_text("leave")
    press(page, "Declare")
    press(page, "Settings…")
    page.get_by_label("stances", exact=True).select_option("on")
    expect(page.locator(".setting .tag")).to_have_count(1)
    with Fight.open(log) as fight:
        state = fight.state
        assert (state.fighters["Aiko"].side, state.settings["stances"]) == ("bram", "on")
        assert [fighter.status for fighter in state.fighters.values()].count("fled") == 1
        assert len(state.fighters["Kofi"].items) == 21
