"""One gesture is one declaration, and a phone misses nothing."""

import re

import pytest
from playwright.sync_api import expect

from fightlog.engine import Fight
from fightlog.engine.queries.scenes import moment
from fightlog.engine.queries.screen import results_so_far
from fightlog.projections.visibility.view import GM, View

from .test_page import HIT, browser, card, entry, press, settle, visit  # noqa: F401
from support.hosting import DUEL, declare, lines_in

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
HEX = """([q, r]) => new DOMPoint(48 * q, 32 * Math.sqrt(3) * (r + q / 2))
    .matrixTransform(document.querySelector(".map").getScreenCTM()).toJSON()"""


@pytest.fixture
def phone(browser, host):  # noqa: F811
    context, faults = browser.new_context(**PHONE), []
    context.on("weberror", lambda error: faults.append(error.error))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def desk(visit):  # noqa: F811
    return visit


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hex_point(page, q, r):
    point = page.evaluate(HEX, [q, r])
    return point["x"], point["y"]


def stop_the_clock(page):
    """Time then passes only when the test says, however busy the machine is."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def twice(page, gesture):
    """250 ms apart, and the page has drawn the first's result by the second."""
    gesture()
    settle(page)
    page.clock.run_for(250)
    gesture()
    settle(page)
    page.clock.run_for(1000)


def hold_back(page, name):
    """Requests wait until the function given back is called."""
    held = []
    page.route(f"**/api/{name}", lambda route: held.append(route))

    def let_go():
        while not held:
            page.evaluate("0")
        page.route(f"**/api/{name}", lambda route: route.continue_())
        held[0].continue_()

    return let_go


def test_the_gms_gestures_each_do_one_thing(host, desk, log):
    page = desk(host(*DUEL).link())
    stop_the_clock(page)
    passing = page.locator(".control", has_text="Pass")
    spot = middle(passing)
    twice(page, lambda: page.mouse.click(*spot))
    expect(page.locator("#beside")).to_have_text("A double tap counts once.")
    assert lines_in(log)[6:] == ["Aiko pass"]
    page.mouse.click(*spot)
    settle(page)
    passing.focus()
    twice(page, lambda: page.keyboard.press("Enter"))
    assert lines_in(log)[6:] == ["Aiko pass", "Bram pass", "Aiko pass"]

    page.clock.resume()
    press(page, "Wall")
    let_go, walls = hold_back(page, "declare"), [(2, 0), (2, -1), (-2, 1), (-2, 2), (-1, 0)]
    for point in [hex_point(page, *at) for at in walls]:
        page.mouse.click(*point)
    let_go()
    settle(page)
    assert lines_in(log)[9:] == [f"terrain wall {q},{r}" for q, r in walls]
    press(page, "Play")

    press(page, "Move")
    page.get_by_label("Face", exact=True).select_option("facing=se")
    press(page, "Attack")
    attack = page.locator(".controls .control").first
    expect(page.locator(".chip", has_text="✕")).to_have_text("Face: se ✕")
    expect(attack).to_have_attribute("data-line", re.compile("attack.*facing=se"))
    page.locator(".chip", has_text="✕").click()
    expect(page.locator('.control[data-line*="facing"]')).to_have_count(0)

    press(page, "GM")
    card(page, "Aiko").dblclick()
    card(page, "Bram").dblclick()
    declare(log, "Bram pass")
    expect(page.locator("#dock h2")).to_contain_text("Aiko's turn")
    page.get_by_label("Amount").fill("2")
    press(page, "Damage")
    assert lines_in(log)[-1].startswith("gm damage Bram 2")

    declare(log, "branch other")
    page.get_by_label("Branch", exact=True).focus()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#dock h2")).to_contain_text("Looking back")
    assert lines_in(log)[-1] == "branch other"


def test_quick_placing_places_each_and_the_theme_is_remembered(host, desk, log):
    page = desk(host("fighter Aiko", "fighter Bram").link())
    card(page, "Aiko").dblclick()
    let_go = hold_back(page, "declare")
    for point in [hex_point(page, 0, 0), hex_point(page, 2, 0)]:
        page.mouse.click(*point)
    let_go()
    expect(page.locator(".token")).to_have_count(2)
    assert lines_in(log)[2:] == ["gm set Aiko.at 0,0", "gm set Bram.at 2,0"]
    press(page, "Light or dark")
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_two_seats_click_at_once_with_table_dice(host, desk, log):
    seats = host(*DUEL, "set dice table", HIT)
    gm, player = desk(seats.link()), desk(seats.link("Bram"))

    def at_once(name, gesture):
        """Both have clicked before either is heard, and the player is heard first."""
        waiting = [hold_back(page, name) for page in (player, gm)]
        for page in (player, gm):
            gesture(page)
        for page, let_go in zip((player, gm), waiting, strict=True):
            let_go()
            settle(page)
        expect(gm.locator("#notice")).to_contain_text("moved on")

    def roll(page):
        page.get_by_label("Total").fill("14" if page is player else "5")
        page.get_by_role("button", name="Enter the roll").click()

    at_once("declare", lambda page: page.locator('.control[data-line="Bram dodge"]').click())
    at_once("roll", roll)
    assert lines_in(log)[8:] == ['call "Bram dodge"', "roll 14"]
    expect(gm.locator(".rolled")).to_have_text("Bram rolled 14 for Dodge, against 8: failure.")
    expect(player.locator(".rolled")).to_have_text("Bram rolled 14 for Dodge, against 8: failure.")

    gm.get_by_label("Total").press_sequentially("3")
    for _ in range(2):
        gm.keyboard.press("Control+Z")
    settle(gm)
    assert lines_in(log)[-1] == "roll 14"
    gm.locator("#standing").click()
    gm.keyboard.press("Control+Z")
    expect(gm.locator("#dock h2")).to_contain_text("How does Bram defend?")

    declare(log, 'call "Bram dodge"')
    player.get_by_label("Total").fill("1")
    declare(log, "roll 14")
    expect(player.locator("#notice")).to_contain_text("your 1 was not used")


def test_a_phone_misses_nothing(host, phone, log):
    page, summons, beside = phone, phone.locator("#summons button"), phone.locator("#beside")
    page.goto(host(*DUEL, "set dice table side=blue").link("Bram"))
    page.get_by_role("button", name="Step back").tap()
    expect(page.locator("#dock h2")).to_contain_text("Looking back")
    expect(summons).to_have_count(0)
    declare(log, HIT)
    expect(summons).to_contain_text("Your defense")
    summons.tap()
    expect(page.locator("#dock.asking")).to_be_in_viewport(ratio=0.99)

    page.set_viewport_size({"width": 390, "height": 600})
    declare(log, "Bram dodge defense=5", "Aiko end")
    expect(page).to_have_title("● Your turn · fightlog")
    entry(page, 10).scroll_into_view_if_needed()
    expect(summons).to_be_in_viewport(ratio=1)
    summons.tap()
    expect(summons).to_have_count(0)

    refused = page.locator('.control[aria-disabled="true"]').first
    refused.tap(force=True)
    expect(beside).to_contain_text(refused.locator("code").inner_text())
    expect(beside).to_be_in_viewport(ratio=1)
    assert abs(middle(beside)[1] - middle(refused)[1]) < 100

    stop_the_clock(page)
    swing = page.locator('.control[data-line$="with=shortsword mode=swing"]')
    page.get_by_role("button", name="Explain").tap()
    swing.tap()
    expect(beside).to_contain_text("Shortsword 12")
    page.get_by_role("button", name="Stop explaining").tap()
    expect(beside).to_be_hidden()
    touch, (x, y) = page.context.new_cdp_session(page), middle(swing)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
    page.clock.run_for(600)
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(beside).to_contain_text("Shortsword 12")

    page.get_by_role("button", name="Weapons").tap()
    sheathe = page.locator('.control[data-line^="Bram sheathe"]').first
    sheathe.scroll_into_view_if_needed()
    spot = middle(sheathe)
    twice(page, lambda: page.touchscreen.tap(*spot))
    expect(card(page, "Bram")).to_contain_text("half sheathed")
    assert lines_in(log)[10:] == ["Bram sheathe shortsword"]


def test_a_foe_is_told_only_whether_a_roll_worked():
    fight = Fight()
    for line in (*DUEL, "set dice table", HIT, 'call "Bram dodge"', "roll 14"):
        fight.declare(line)
    assert results_so_far(fight, View("red")) == ["Bram's defense roll: failure."]


@pytest.mark.parametrize("view", [GM, View("red"), View("blue")])
def test_sheathing_is_half_done_until_another_maneuver(view):
    fight, shown = Fight(), []
    for line in (*DUEL, "Aiko sheathe broadsword", "Bram pass", "Aiko evaluate Bram"):
        fight.declare(line)
        shown += [aiko["held"][0]["sheathing"] for aiko in moment(fight.state, view)["fighters"][:1]]
    assert shown[-4:] == [False, True, True, False]


def test_a_phone_shows_attacks_before_rare_options_and_a_refusal_by_the_finger(host, phone):
    phone.goto(host(*DUEL, "set dice table").link("Aiko"))
    swing, technique = phone.locator(".control", has_text="Swing").first, phone.get_by_label("Technique")
    expect(swing).to_be_in_viewport(ratio=1)
    expect(technique).to_be_hidden()
    phone.get_by_role("button", name="Options", exact=True).tap()
    expect(technique).to_be_visible()
    swing.tap()
    phone.get_by_label("Total").fill("19")
    enter = phone.get_by_role("button", name="Enter the roll")
    enter.tap()
    expect(phone.locator("#notice")).to_contain_text("cannot roll 19")
    assert 0 < middle(enter)[1] - middle(phone.locator("#notice"))[1] < 100
