"""Reading the record from the page."""

import re
from base64 import b64decode
from pathlib import Path

import pytest
from playwright.sync_api import expect

from fightlog.engine import Fight
from fightlog.engine.errors import Invalid
from fightlog.engine.formats.export import FORMATS, export
from fightlog.engine.queries.screen import view_of
from fightlog.engine.web import record
from fightlog.engine.web.seats import Seat, Seats
from fightlog.engine.web.table import NotYours, Table

from .test_page import HIT, WOUND, browser, card, press, visit  # noqa: F401
from support.hosting import DUEL, lines_in

PLAYED = (*DUEL, HIT, WOUND, "branch dark from=7", "Bram dodge defense=5", "switch main")


def type_line(page, line):
    page.get_by_label("Declare a line").fill(line)
    press(page, "Declare")


def test_the_record_is_read_and_nothing_changes(host, visit, log):  # noqa: F811
    page = visit(host(*PLAYED).link())
    card(page, "Bram").locator(".ask").click()
    expect(page.locator("#sheet h3")).to_have_text("Bram.hp is 9, since #8.")
    press(page, "shock 4")
    expect(page.locator(".trace tr")).to_have_text([re.compile("injury.shock")])
    press(page, "#8")
    expect(page.locator(".working")).to_contain_text("wounding multiplier")
    press(page, "Close")

    press(page, "Record")
    expect(page.get_by_label("Bram's HP: 13, 9")).to_be_visible()
    press(page, "Dice")
    expect(page.get_by_label("Rolls of 3 to 18: 0, 0, 1, 0, 0, 0, 1, 0,")).to_be_visible()
    press(page, "Compare")
    expect(page.locator(".changes tr", has_text="Bram: hp").locator("td")).to_have_text(["9", "13"])
    press(page, "Download")
    expect(page.locator(".downloads li")).to_have_count(len(FORMATS))
    with page.expect_download() as saved:
        press(page, "Log")
    assert lines_in(Path(saved.value.path())) == list(PLAYED)

    for line, told in (
        ("why", "#8 Bram"),
        ("why Aiko.broadsword.state", "is ready, since #2"),
        ("audit", "Seen: #8 Aiko"),
        ("diff 7 main", "Only in main"),
        ("help attack", "location="),
    ):
        press(page, "Close")
        type_line(page, line)
        expect(page.locator("#sheet[open]")).to_contain_text(told)
    assert lines_in(log) == list(PLAYED)

    press(page, "Close")
    type_line(page, "fighter Why at=4,4")
    expect(card(page, "Why")).to_be_visible()
    type_line(page, "Why skill Knife 12")
    expect(page.locator("#timeline")).to_contain_text("Why knows Knife")


def test_a_player_reads_only_their_sides_record():
    fight = Fight()
    for line in PLAYED:
        fight.declare(line)
    table, seat = Table(fight, Seats("")), Seat("Aiko", view_of(fight.state, "Aiko"))
    drawn = record.charts(table, seat)
    assert ([each["name"] for each in drawn["fighters"]], drawn["totals"]) == (["Aiko"], [("Aiko", {9: 1})])
    assert "hp" not in dict(record.why(table, seat, "Bram", "hp", None)["values"])
    assert record.look(table, seat, "why Bram.posture", None)["value"] == "standing"
    with pytest.raises(Invalid, match="does not know"):
        record.look(table, seat, "why Bram.hp", None)
    for line in ("audit", "diff main dark"):
        with pytest.raises(NotYours):
            record.look(table, seat, line, None)
    for format, side in (("log", None), ("script", None), ("markdown", "blue")):
        with pytest.raises(NotYours):
            record.download(table, seat, format, side)
    saved = b64decode(record.download(table, seat, "markdown", None)["data"]).decode()
    assert saved == export(fight, "markdown", side="red").text
