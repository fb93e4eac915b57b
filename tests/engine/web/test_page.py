"""The page in a real Chromium, used as people use it."""

import os

import pytest
from playwright.sync_api import expect

from fightlog.engine import Fight
from fightlog.engine.commands.quoting import quote
from fightlog.engine.formats.export import export
from fightlog.engine.formats.scripts.script import play_file
from fightlog.projections.reports.live_story import live_story

from support.hosting import DUEL, declare, find_browser, launched, lines_in
from support.paths import EXAMPLES, SHEETS

EVENING = EXAMPLES / "evening.fight"
HIT = "Aiko attack Bram mode=swing hit=9"
WOUND = "Bram take damage=3"
MARKUP = "</script><img src=x onerror=\"document.title='broken'\">"

expect.set_options(timeout=20_000)


# Playwright runs an event loop while it is open, so it must not outlast this file's tests.
@pytest.fixture(scope="module")
def browser():
    program = find_browser()
    if program is None:
        why = "no Chromium was found: put one on PATH, or name it in FIGHTLOG_BROWSER"
        (pytest.fail if os.environ.get("FIGHTLOG_REQUIRE_BROWSER") else pytest.skip)(why)
    with launched(program) as browser:
        yield browser


@pytest.fixture
def visit(browser, host):
    """Opens an address. No page may throw, or break its own content policy."""
    context, faults = browser.new_context(viewport={"width": 1400, "height": 900}), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))

    def visit(address):
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    context.close()
    assert faults == []


def press(page, name):
    """Clicks a button, and waits for whatever it declares to be shown."""
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def settle(page):
    expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")


def choose(page, line):
    page.locator(f'.control[data-line="{line}"]').click()
    settle(page)


def click_hex(page, q, r):
    where = """([q, r]) => new DOMPoint(48 * q, 32 * Math.sqrt(3) * (r + q / 2))
        .matrixTransform(document.querySelector(".map").getScreenCTM()).toJSON()"""
    point = page.evaluate(where, [q, r])
    page.mouse.click(point["x"], point["y"])
    settle(page)


def card(page, name):
    return page.locator(".card", has=page.locator(".name", has_text=name))


def entry(page, number):
    return page.locator(f'.entry[data-entry="{number}"]')


def test_a_fight_is_set_up_from_an_empty_log(host, visit, log):
    page = visit(host().link())
    page.get_by_label("Name").fill('Aiko "the Quick"')
    page.get_by_label("DX").fill("15")
    page.get_by_label("Weapon", exact=True).select_option("broadsword")
    press(page, "Add fighter")
    expect(page.locator(".guide")).to_contain_text("Click a hex to place Aiko")
    click_hex(page, 0, 0)
    page.get_by_label("Side", exact=True).fill("raiders")
    page.locator("input[type=file]").set_input_files(SHEETS / "torvald.gcs")
    expect(page.locator(".guide")).to_contain_text("Click a hex to place Torvald")
    click_hex(page, 2, -1)
    page.get_by_label("Take in hand").select_option("halberd")
    expect(card(page, "Torvald")).to_contain_text("reach 3")
    settle(page)
    press(page, "Wall")
    click_hex(page, 1, 1)
    press(page, "Begin")
    expect(page.locator("#standing")).to_contain_text("Round 1")
    with Fight.open(log) as fight:
        aiko, torvald = fight.state.fighters.values()
        assert (aiko.name, aiko.at, aiko.skills) == ('Aiko "the Quick"', (0, 0), {"broadsword": 12})
        assert (torvald.side, torvald.at, fight.state.terrain) == ("raiders", (2, -1), {(1, 1): "wall"})


def test_a_card_shows_what_a_pack_keeps(host, visit):
    lines = ("set stances on", "fighter Aiko SC=17 Initiative=14", "Aiko skill Athletics 2", "begin")
    page = visit(host(*lines, "Aiko stance passive").link())
    expect(card(page, "Aiko").locator(".meter.pack")).to_have_text("SC17/17")
    expect(card(page, "Aiko").get_by_title("Initiative")).to_have_text("Init 14")
    expect(card(page, "Aiko")).to_contain_text("in Passive")


def test_an_attack_and_its_defense_are_played_by_mouse_with_table_dice(host, visit, log):
    seats = host(*DUEL, "set dice table")
    page = visit(seats.link())
    page.locator('.token[data-fighter="Bram"]').click()
    page.get_by_label("Aim at").select_option("location=arm")
    swing = "Aiko attack Bram with=broadsword mode=swing location=arm"
    # 15 less 2 for the arm, and 181 of 216 throws are 13 or under.
    expect(page.locator(f'[data-line="{swing}"]')).to_contain_text("84% vs 13")
    choose(page, swing)
    expect(page.locator("#dock.asking h2")).to_contain_text("Aiko rolls 3d for Broadsword, against 13")
    page.get_by_label("Total").fill("19")
    press(page, "Enter the roll")
    expect(page.locator("#notice")).to_contain_text("cannot roll 19")
    page.get_by_label("Total").fill("9")
    press(page, "Enter the roll")
    expect(page.locator("#dock.asking h2")).to_contain_text("How does Bram defend?")
    choose(page, "Bram dodge")
    for total in ("14", "3"):
        page.get_by_label("Total").fill(total)
        press(page, "Enter the roll")
    expect(card(page, "Bram")).to_contain_text("9/13")
    assert lines_in(log)[-5:] == [
        f"{swing} Aiko.hit=9",
        'call "Bram dodge"',
        "roll 14",
        "roll 3",
        "Bram dodge Bram.defense=14 Aiko.damage=3",
    ]


def test_a_move_shows_its_cost_first_and_a_refused_control_its_rule(host, visit, log):
    page = visit(host(*DUEL).link("Aiko"))
    expect(page.locator(".control").first).to_be_visible()
    click_hex(page, 2, 0)
    expect(page.locator(".route")).to_have_text("2 of 6")
    press(page, "Attack")
    swing = page.locator(".control", has_text="Swing")
    expect(swing).to_have_attribute("aria-disabled", "true")
    expect(swing).to_contain_text("move.step")
    assert len(lines_in(log)) == len(DUEL)
    click_hex(page, 2, 0)
    expect(entry(page, 7)).to_contain_text("Aiko moves 2 yards to 2,0")


def test_undo_and_redo_by_button_and_key_then_scrubbing_and_a_branch(host, visit):
    page = visit(host(*DUEL, HIT, WOUND).link())
    press(page, "Undo")
    expect(entry(page, 8).locator(".story")).to_have_css("text-decoration-line", "line-through")
    expect(card(page, "Bram")).to_contain_text("13/13")
    page.keyboard.press("Control+Shift+Z")
    expect(entry(page, 8).locator(".story")).to_have_css("text-decoration-line", "none")
    expect(card(page, "Bram")).to_contain_text("9/13")
    settle(page)
    page.get_by_label("Entry", exact=True).fill("3")
    expect(page.locator(".token")).to_have_count(1)
    press(page, "Step on")
    expect(page.locator(".token")).to_have_count(2)
    entry(page, 7).locator(".told").click()
    expect(page.locator("#dock h2")).to_have_text("Looking back at #7")
    expect(card(page, "Bram")).to_contain_text("13/13")
    press(page, "Branch from here")
    expect(entry(page, 8)).to_contain_text("on the branch main")
    page.get_by_label("Branch", exact=True).select_option("main")
    expect(card(page, "Bram")).to_contain_text("9/13")


def test_a_player_disputes_and_the_gm_overrules(host, visit):
    seats = host(*DUEL, HIT, WOUND)
    gm, player = visit(seats.link()), visit(seats.link("Bram"))
    expect(card(player, "Aiko")).not_to_contain_text("HP")
    entry(player, 7).locator(".roll").click()
    player.get_by_label("Reason").fill("It was dark")
    press(player, "Dispute")
    gm.bring_to_front()
    press(gm, "Bram disputes #7: It was dark")
    expect(gm.locator(".working")).to_contain_text("rolled 9 (table dice) success by 6")
    gm.get_by_label("Modifier").fill("-7")
    press(gm, "Preview an overrule")
    expect(gm.locator(".changes tr", has_text="Bram: hp").locator("td")).to_have_text(["9", "13"])
    expect(card(player, "Bram")).to_contain_text("9/13")
    press(gm, "Overrule")
    expect(card(player, "Bram")).to_contain_text("13/13")
    expect(entry(player, 7)).to_contain_text("replaced by #11")
    expect(gm.locator(".disputed")).to_have_count(0)


def test_a_decision_outlasts_a_reload_and_fits_a_phone(host, visit, log):
    page = visit(host(*DUEL, "set dice table side=blue").link("Bram"))
    page.set_viewport_size({"width": 360, "height": 640})
    expect(page.locator("#dock")).to_contain_text("Aiko's turn")
    declare(log, HIT)
    expect(page.locator("#dock.asking")).to_be_in_viewport(ratio=0.99)
    page.reload()
    choose(page, "Bram dodge")
    page.reload()
    expect(page.locator("#dock.asking h2")).to_contain_text("Bram rolls 3d for Dodge")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert "#" not in page.url
    page.get_by_label("Total").fill("6")
    page.keyboard.press("Enter")
    expect(entry(page, 11)).to_contain_text("6 against 8")
    expect(page.locator(".entry.die")).to_have_count(0)


def test_a_stale_click_is_told_so_and_changes_nothing(host, visit, log):
    page = visit(host(*DUEL).link())

    def someone_else_is_first(route):
        declare(log, 'note "A horn sounds."')
        route.continue_()

    page.route("**/api/declare", someone_else_is_first)
    press(page, "Pass")
    expect(page.locator("#notice")).to_contain_text("moved on")
    expect(entry(page, 7)).to_contain_text("A horn sounds.")
    assert len(lines_in(log)) == 7


def test_a_line_is_completed_and_declared_by_keyboard(host, visit, log):
    page = visit(host(*DUEL).link())
    expect(page.locator(".control").first).to_be_visible()
    page.keyboard.type("/att")
    expect(page.locator("#completions li").first).to_contain_text("attack")
    page.keyboard.press("Tab")
    page.keyboard.type("bram sw 9\n")
    expect(page.locator("#dock.asking")).to_be_visible()
    assert lines_in(log)[-1] == HIT


def test_a_long_timeline_is_paged(host, visit, log):
    fight = Fight()
    for line in (*DUEL, *(f'note "Line {number}"' for number in range(7, 301))):
        fight.declare(line)
    fight.save_as(log)
    page = visit(host().link())
    expect(entry(page, 300)).to_be_in_viewport()
    expect(entry(page, 260)).to_have_count(0)
    press(page, "Earlier")
    expect(entry(page, 260)).to_contain_text("Line 260")
    page.get_by_label("Entry", exact=True).fill("100")
    expect(entry(page, 100)).to_be_in_viewport()
    expect(entry(page, 300)).to_have_count(0)


def test_a_name_that_is_html_stays_text_in_a_fight_with_no_map(host, visit, log):
    name = quote(MARKUP)
    page = visit(host(f"fighter {name} DX=14", "fighter Bram", "begin", f"note {name}").link())
    expect(page.locator(".card .name").first).to_have_text(MARKUP)
    expect(page.locator(".map")).to_be_hidden()
    page.locator(".control", has_text="Pass").click()
    expect(entry(page, 5)).to_contain_text(f"{MARKUP} does nothing")
    press(page, "Player links")
    expect(page.locator(".links")).to_contain_text(MARKUP)
    assert (page.locator("img").count(), page.title()) == (0, "fightlog")


@pytest.mark.parametrize(("ending", "told"), [("", "needs a link"), ("#wrong", "opens no seat")])
def test_a_missing_or_wrong_token_shows_nothing_of_the_fight(host, visit, ending, told):
    page = visit(host(*DUEL).link().partition("#")[0] + ending)
    expect(page.locator("#gate")).to_contain_text(told)
    assert "Aiko" not in page.content()


def test_the_exported_file_opens_from_disk_and_asks_for_nothing(visit, tmp_path):
    fight, file = Fight(), tmp_path / "fight.html"
    for line in (*DUEL, HIT, WOUND, f"fighter {quote(MARKUP)} at=3,0", "Aiko end", "undo"):
        fight.declare(line)
    export(fight, "html", file)
    page, requests = visit("about:blank"), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())
    expect(page.locator(".card .name").last).to_have_text(MARKUP)
    expect(entry(page, 10).locator(".story")).to_have_css("text-decoration-line", "line-through")
    page.get_by_label("Entry", exact=True).fill("7")
    expect(page.locator(".token")).to_have_count(2)
    expect(card(page, "Bram")).to_contain_text("13/13")
    entry(page, 8).locator(".roll").click()
    expect(page.locator(".working")).to_contain_text("wounding multiplier")
    assert page.locator("img, #sheet form, #dock:visible").count() == 0
    assert [url for url in requests if not url.startswith("data:")] == [file.as_uri()]

    export(fight, "html", file, since=7, side="red")
    page.reload()
    expect(page.locator(".entry").first).to_have_attribute("data-entry", "8")
    expect(entry(page, 10)).to_have_count(0)
    expect(card(page, "Aiko")).to_contain_text("11/11")
    expect(card(page, "Bram")).not_to_contain_text("HP")


def test_every_moment_and_ruling_of_a_whole_evening_can_be_drawn(visit, tmp_path):
    fight, file = Fight(), tmp_path / "evening.html"
    list(play_file(fight, EVENING))
    export(fight, "html", file)
    step_through = """async (last) => {
        const slider = document.querySelector("#scrubber input");
        const drawn = [];
        for (let number = 1; number <= last; number++) {
            slider.value = number;
            slider.dispatchEvent(new Event("input"));
            await new Promise((done) => setTimeout(done));
            document.querySelector("[aria-current] .why")?.click();
            drawn.push(Number(document.getElementById("table").dataset.showing));
        }
        return drawn;
    }"""
    page, last = visit(file.as_uri()), len(live_story(fight.timeline))
    page.wait_for_selector("#table[data-showing]")
    assert page.evaluate(step_through, last) == list(range(1, last + 1))


def test_a_campaign_file_is_uploaded(host, visit, tmp_path):
    page, campaign = visit(host().link()), tmp_path / "ours.fight"
    campaign.write_text("house injury.shock most=2\nfighter Orc\nfighter Elf")
    with page.expect_file_chooser() as chooser:
        press(page, "Upload files…")
    chooser.value.set_files(campaign)
    expect(card(page, "Elf")).to_be_visible()
    expect(entry(page, 1)).to_contain_text("House rule")


def test_a_house_rule_is_made_and_shown(host, visit):
    page = visit(host(*DUEL, "house injury.shock most=1", HIT, WOUND).link())
    press(page, "GM")
    page.get_by_label("House rule", exact=True).fill("retreat.bonus dodge=2")
    press(page, "Set")
    expect(page.get_by_text("House rule: retreat.bonus dodge=2")).to_be_visible()
    entry(page, len(DUEL) + 3).locator(".roll").first.click()
    expect(page.get_by_text("house rule: most=1")).to_be_visible()


def test_a_card_shows_a_condition_with_its_end(host, visit):
    page = visit(host(*DUEL, "gm afflict Bram ablaze", "gm afflict Bram drunk rounds=2").link())
    expect(card(page, "Bram")).to_contain_text("ablaze until doused")
    expect(card(page, "Bram")).to_contain_text("drunk until Aiko's turn in round 3")
    press(page, "GM")
    page.get_by_label("Condition", exact=True).fill("nausea")
    page.get_by_label("For rounds").fill("4")
    press(page, "Afflict")
    expect(card(page, "Aiko")).to_contain_text("nausea until Aiko's turn in round 5")
    page.get_by_label("Condition", exact=True).fill("nausea")
    press(page, "Cure")
    expect(card(page, "Aiko")).not_to_contain_text("nausea")
