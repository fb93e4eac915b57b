"""The scrubber, the timeline and the exported replay tell the fight as it stands."""

from playwright.sync_api import expect

from fightlog.engine import Fight
from fightlog.engine.formats.export import export

from .test_page import HIT, browser, entry, press, visit  # noqa: F401
from support.hosting import DUEL, declare

# #9 is in round 1 and #12 in round 3. The ruling is #14, and #8 to #12 are decided again as #15 to #19.
CORRECTED = (
    *DUEL,
    *(HIT, "Bram take damage=3", "Bram pass", "Aiko pass", "Bram pass", "Aiko pass"),
    *("dispute 8 by=Bram", "overrule 8 damage=4"),
)
STORY = [*range(1, 8), 15, 13, 14, *range(16, 20)]


def step_through(page):
    """The entry and the round at each stop, by the button alone."""
    entry(page, 6).locator(".told").click()
    shown = """() => [document.querySelector(".entry[aria-current]").dataset.entry,
        document.querySelector("#standing b").textContent.replace("Round ", "")].map(Number)"""
    seen, before = [], "6"
    expect(page.locator("#table")).to_have_attribute("data-showing", before)
    for _ in STORY[6:]:
        page.get_by_role("button", name="Step on").click()
        before = page.locator(f'#table:not([data-showing="{before}"])').get_attribute("data-showing")
        seen.append(page.evaluate(shown))
    return seen


def check_in_order(page):
    numbers, rounds = zip(*step_through(page), strict=True)
    assert list(numbers) == STORY[6:]
    assert (list(rounds), rounds[-1]) == (sorted(rounds), 3)
    expect(page.locator(".counter")).to_have_text("14 of 14")


def test_the_scrubber_keeps_to_the_fight_as_it_stands_and_names_a_what_if(host, visit):  # noqa: F811
    seats = host(*CORRECTED)
    page, label = visit(seats.link()), ".what-if"
    check_in_order(page)
    expect(page.locator(label)).to_have_count(0)
    entry(page, 10).locator(".told").click()
    expect(page.locator(label)).to_have_text("replaced by #17")
    press(page, "Step back")
    expect(page.locator(label)).to_have_count(0)
    entry(page, 14).locator(".told").click()
    expect(page.locator("#standing")).to_contain_text("Round 1")
    press(page, "Branch from here")
    expect(page.locator(label)).to_have_text("What-if: what-if-1")
    expect(page.locator("#standing")).to_contain_text("Round 1")
    expect(visit(seats.link("Bram")).locator(label)).to_have_text("What-if")


def test_an_exported_replay_is_in_order_and_every_why_is_in_it(visit, tmp_path):  # noqa: F811
    fight, file = Fight(), tmp_path / "fight.html"
    for line in CORRECTED:
        fight.declare(line)
    export(fight, "html", file, side="blue")
    page = visit(file.as_uri())
    check_in_order(page)
    assert page.locator(".entry .number").all_inner_texts()[-8:] == list(map(str, STORY[6:]))

    def why(number):
        entry(page, number).hover()
        entry(page, number).locator(".why").click()
        title = page.locator("#sheet[open] h2").inner_text()
        page.get_by_role("button", name="Close").click()
        return title.split()[0]

    assert [why(13), why(14)] == ["#15", "#15"]
    fight.declare("dispute 7 by=Bram")
    fight.declare("branch trial")
    export(fight, "html", file, since=11)
    page.reload()
    assert why(20) == "#20"
    expect(page.locator(".what-if")).to_have_text("What-if: trial")
    expect(page.locator(".round").last).to_have_text("Not in the fight as it stands")
    expect(entry(page, 12)).to_contain_text("replaced by #19")
    expect(page.locator("#notice")).to_be_empty()


def test_a_new_entry_leaves_a_reader_where_they_are(host, visit, log):  # noqa: F811
    page = visit(host(*DUEL, *(f'note "Line {n}{" and so on" * 12}"' for n in range(7, 41))).link())
    expect(entry(page, 40)).to_be_in_viewport()
    entry(page, 40).hover()
    page.mouse.wheel(0, -500)
    expect(entry(page, 40)).not_to_be_in_viewport()
    page.wait_for_function("""() => new Promise((done) => {
        const list = document.querySelector("#timeline ol"), top = list.scrollTop;
        setTimeout(() => done(list.scrollTop === top), 100);
    })""")
    place = entry(page, 25).bounding_box()["y"]
    declare(log, "Aiko pass")
    expect(page.locator(".caption")).to_contain_text("Aiko does nothing")
    assert entry(page, 25).bounding_box()["y"] == place
    press(page, "New entries ↓")
    expect(entry(page, 41)).to_be_in_viewport()
    declare(log, *['note "And then"'] * 6)
    expect(entry(page, 47)).to_be_in_viewport()
    expect(page.locator(".news")).to_be_hidden()
