"""The manual's examples run, and its links lead somewhere."""

import re

import pytest

from fightlog.engine import Fight
from fightlog.engine.commands.base import PURPOSES
from fightlog.engine.formats.scripts.script import Script
from fightlog.engine.notation.forms import form_of, verbs

from support.paths import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


@pytest.mark.parametrize("text", [*blocks("docs/notation.md", "fight"), *blocks("README.md", "fight")])
def test_a_script_in_the_manual_plays(text):
    script = Script(Fight())
    entries = [script.feed(line).entry for line in text.splitlines()]
    script.finish()
    assert any(entries)


def test_the_python_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (example,) = blocks("docs/python.md", "python")
    exec(example, {})
    assert (tmp_path / "duel.fightlog").exists()


def test_the_manual_names_every_verb_option_and_roll():
    manual = " ".join(page.read_text("utf-8") for page in PAGES if page.name != "rules.md").lower()
    words = {word for verb, command in verbs().items() for word in (verb, *form_of(command).options)}
    bare = {slot.key for command in verbs().values() for slot in form_of(command).words}
    assert [word for word in sorted({*words, *PURPOSES} - bare) if word not in manual] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
