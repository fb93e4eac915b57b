"""Hiding and revealing a fighter from the page."""

from playwright.sync_api import expect

from .test_page import browser, card, press, visit  # noqa: F401

AMBUSH = (
    "fighter Aiko side=party at=0,0 facing=s hold=broadsword",
    "fighter Ghost hidden Speed=7 side=foes at=0,2 facing=n hold=spear",
    "begin",
)


def test_the_gm_sees_them_marked_and_reveals_by_a_click(host, visit):  # noqa: F811
    seats = host(*AMBUSH)
    gm, player = visit(seats.link()), visit(seats.link("Aiko"))
    expect(card(gm, "Ghost")).to_contain_text("hidden")
    expect(gm.locator(".token.unseen")).to_have_count(1)
    expect(player.locator(".token")).to_have_count(1)
    assert "Ghost" not in player.content()
    press(gm, "GM")
    press(gm, "Reveal")
    expect(card(player, "Ghost")).to_be_visible()
    press(gm, "Hide")
    expect(player.locator(".token")).to_have_count(1)
