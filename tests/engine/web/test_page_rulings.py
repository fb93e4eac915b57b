"""Mending the past from the page."""

from playwright.sync_api import expect

from .test_page import HIT, browser, card, choose, entry, press, visit  # noqa: F401
from support.hosting import DUEL, declare, lines_in

WOUND = "Bram dodge defense=12 damage=6"


def test_each_way_to_mend_an_entry(host, visit, log):  # noqa: F811
    page = visit(host(*DUEL, HIT, WOUND).link())
    entry(page, 8).get_by_role("button", name="damage 6").click()
    expect(page.get_by_label("Instead")).to_have_value("Bram dodge")
    expect(page.get_by_label("Bram's defense")).to_have_value("12")
    expect(page.get_by_label("Aiko's damage")).to_be_focused()
    page.keyboard.type("5")
    press(page, "Preview an overrule")
    expect(page.locator(".changes tr", has_text="Bram: hp").locator("td")).to_have_text(["4", "6"])
    press(page, "Overrule")
    expect(entry(page, 10).locator(".roll")).to_contain_text(["defense 12", "damage 5"])

    entry(page, 9).locator(".why").click()
    expect(page.locator("#sheet h2")).to_contain_text("#10 ")
    press(page, "Correct a slip")
    page.get_by_label("Instead").fill("Bram take")
    page.get_by_label("Aiko's damage").fill("3")
    press(page, "Preview a correction")
    press(page, "Correct")
    expect(card(page, "Bram")).to_contain_text("9/13")

    entry(page, 8).locator(".told").click()
    expect(page.locator("#dock .callout")).to_contain_text(
        "#8 is no part of the fight as it stands: it is replaced by #10"
    )
    press(page, "Go to #12")

    entry(page, 7).locator(".why").click()
    press(page, "Insert before")
    page.get_by_label("Line to go before it").fill("gm damage Bram 1")
    press(page, "Preview an insertion")
    press(page, "Insert")
    expect(card(page, "Bram")).to_contain_text("8/13")
    entry(page, 13).locator(".why").click()
    expect(page.locator("#sheet h2")).to_contain_text("#14 ")
    press(page, "Leave out")
    press(page, "Preview an omission")
    press(page, "Omit")
    expect(card(page, "Bram")).to_contain_text("9/13")

    declare(log, "branch other from=6")
    expect(entry(page, 20)).to_be_visible()
    entry(page, 19).locator(".told").click()
    expect(page.locator("#dock .callout")).to_contain_text("on the branch main")


def test_a_stopped_replay_says_why_and_players_wait(host, visit, log):  # noqa: F811
    miss = "Aiko attack Bram mode=swing hit=16"
    seats = host(*DUEL, miss, "Bram pass", 'insert 7 "gm set Bram.at 0,4"')
    gm, player = visit(seats.link()), visit(seats.link("Aiko"))
    expect(player.locator("#dock h2")).to_have_text("Waiting for the GM")
    expect(player.locator(".control")).to_have_count(0)
    gm.bring_to_front()
    expect(gm.locator(".queue")).to_contain_text("#7 no longer stands")
    press(gm, "Drop all")
    expect(gm.locator("#sheet li")).to_have_text([f"#7 {miss}", "#8 Bram pass"])
    press(gm, "Keep them")
    press(gm, "Let it through")
    expect(gm.locator(".queue")).to_have_count(0)
    press(gm, "Undo")
    press(gm, "Drop all")
    press(gm, "Drop them")
    expect(player.locator(".control").first).to_be_visible()
    assert lines_in(log)[-1] == "resume drop"


def test_a_stopped_replay_asks_for_its_answer_and_its_die(host, visit):  # noqa: F811
    miss = "Aiko attack Bram mode=swing hit=16"
    page = visit(host(*DUEL, "set dice table", miss, "Bram pass", "overrule 8 hit=9").link())
    expect(page.locator(".queue")).to_contain_text("Bram has a new decision to make")
    choose(page, "Bram dodge")
    page.get_by_label("Total").fill("5")
    press(page, "Enter the roll")
    press(page, "Resume")
    expect(page.locator(".queue")).to_have_count(0)

    page.get_by_role("button", name="defense 5").click()
    page.get_by_label("Bram's defense").fill("12")
    press(page, "Preview an overrule")
    press(page, "Overrule")
    expect(page.locator(".queue")).to_contain_text("needs a new roll")
    page.get_by_label("Total").fill("3")
    press(page, "Enter the roll")
    expect(card(page, "Bram")).to_contain_text("9/13")
    expect(page.locator(".queue")).to_have_count(0)

    page.locator(".entry.play:not(.gone) .why").last.click()
    press(page, "Insert before")
    page.get_by_label("Line to go before it").fill("Bram check HT")
    press(page, "Preview an insertion")
    press(page, "Insert")
    page.get_by_label("Total").fill("7")
    press(page, "Enter the roll")
    expect(page.get_by_role("button", name="check 7")).to_be_visible()
