"""The page when its tab closes, its link is revoked, its server restarts or its traffic is dropped."""

import pytest
from playwright.sync_api import expect

from fightlog.engine.web.server import LOOPBACK, listen

from .test_page import browser  # noqa: F401
from support.hosting import DUEL, declare, hosted, lines_in
from support.proxies import certify, relay

expect.set_options(timeout=20_000)


@pytest.fixture
def visit(browser):  # noqa: F811
    """Opens an address, in a browser whose clock the test can wind on."""
    context, faults = browser.new_context(ignore_https_errors=True), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    context.clock.install()

    def visit(address):
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    context.close()
    assert faults == []


def test_a_seat_outlasts_its_tab_and_the_server_until_it_is_revoked(visit, log):
    with hosted(log, DUEL, lasting=True) as seats:
        link = seats.link("Aiko")
        page = visit(link)
        expect(page.locator(".seat")).to_have_text("Aiko")
        bare = page.url
        assert "#" not in bare
        page.close()
        page = visit(bare)
        expect(page.locator(".seat")).to_have_text("Aiko")
    expect(page.locator("#connection")).to_contain_text("No connection")
    declare(log, "Aiko pass")
    with hosted(log, listener=listen(LOOPBACK, int(bare.split(":")[2].strip("/"))), lasting=True) as seats:
        expect(page.locator('.entry[data-entry="7"]')).to_be_attached()
        expect(page.locator("#connection")).not_to_contain_text("No connection")
        gm = visit(seats.link())
        for name in ("Player links", "Revoke: Aiko", "Revoke the link"):
            gm.get_by_role("button", name=name, exact=True).click()
        expect(gm.get_by_alt_text("QR code of Aiko's link")).not_to_have_js_property("naturalWidth", 0)
        expect(gm.get_by_label("Aiko's link", exact=True)).to_have_value(seats.link("Aiko"))
        expect(page.locator("#gate")).to_contain_text("opens no seat")
        assert seats.link("Aiko") != link


def test_a_tab_with_no_link_is_the_gms_only_where_no_player_has_sat(visit, log):
    def seat_at(address):
        page = visit(address)
        seat = page.locator(".seat").inner_text()
        page.close()
        return seat

    with hosted(log, DUEL) as seats:
        bare = seats.link().split("#")[0]
        visits = [seats.link(), bare, seats.link("Aiko"), seats.link(), bare]
        assert [seat_at(address) for address in visits] == ["GM", "GM", "Aiko", "GM", "Aiko"]


def test_dropped_traffic_is_shown_and_mended_behind_https(visit, log, tmp_path):
    certify(tmp_path)
    front, back = listen(LOOPBACK, 0), listen(LOOPBACK, 0)
    public = f"https://localhost:{front.getsockname()[1]}"
    with (
        relay(front, back.getsockname()[1], tmp_path) as dropping,
        hosted(log, DUEL, back, public=public) as seats,
    ):
        page = visit(seats.link())
        undo, told = page.get_by_role("button", name="Undo", exact=True), page.locator("#connection")
        expect(page.locator('.entry[data-entry="6"]')).to_be_attached()
        dropping.set()
        undo.click()
        expect(told).to_contain_text("Waiting for the server")
        page.clock.fast_forward(10_000)
        expect(told).to_contain_text("No connection")
        expect(page.get_by_text("did not answer")).to_be_visible()
        declare(log, "Aiko pass")
        dropping.clear()
        page.clock.fast_forward(30_000)
        expect(page.locator('.entry[data-entry="7"]')).to_be_attached()
        expect(told).to_be_empty()
        expect(page.locator("body")).not_to_have_attribute("aria-busy", "true")
        undo.click()
        expect(page.get_by_role("button", name="Redo", exact=True)).to_be_enabled()
    assert lines_in(log)[6:] == ["Aiko pass", "undo"]
