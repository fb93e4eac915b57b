"""The manual's examples run, and its links lead somewhere."""

import re
import shlex

import pytest

from fightlog.engine import Fight
from fightlog.engine.commands.base import PURPOSES
from fightlog.engine.formats.scripts.script import Script
from fightlog.engine.notation.forms import form_of, verbs
from fightlog.engine.queries import reference
from fightlog.engine.queries.glossary import MEANINGS

from support.paths import ROOT
from support.playing import fightlog

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
INDEX = (ROOT / "docs" / "rules.md").read_text("utf-8")


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def section(heading):
    return INDEX.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]


def code_words(text):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"`+([^`]+)`+", text)).lower()))


# The example of a pack is played where that pack is installed.
@pytest.mark.parametrize(
    "text", [text for page in PAGES if page.name != "packs.md" for text in blocks(page, "fight")]
)
def test_a_script_in_the_manual_plays(text):
    script = Script(Fight())
    entries = [script.feed(line).entry for line in text.splitlines()]
    script.finish()
    assert any(entries)


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tour, projection = blocks("docs/python.md", "python")
    exec(tour, {})
    assert (tmp_path / "duel.fightlog").exists()
    exec(projection, {})


def test_the_readme_shows_an_undo_a_ruling_and_a_fixture(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "duel.fight").write_text(blocks("README.md", "fight")[0], "utf-8")
    runs = blocks("README.md", "console")[0].split("$ fightlog ")[1:]
    assert len(runs) > 4
    for run in runs:
        command, shown = run.split("\n", 1)
        assert shown.strip() in fightlog(*shlex.split(command, comments=True)).output


def test_the_readme_names_every_command():
    commands = re.findall(r"^  ([a-z]+)  ", fightlog("--help").stdout, re.MULTILINE)
    table = (ROOT / "README.md").read_text("utf-8").partition("| Command |")[2].partition("\n\n")[0]
    assert "demo" in commands and set(commands) <= code_words(table)


def test_the_index_says_what_every_verb_and_setting_does():
    told = dict(re.findall(r"^\| `(?:\[?NAME\]? )?(.*?)` \| (.*?) \| ", section("Verbs"), re.MULTILINE))
    for verb, command in verbs().items():
        assert command.__doc__, verb
        assert any(f"{line} ".startswith(f"{verb} ") and does for line, does in told.items()), verb
    for setting in reference.settings():
        assert setting.summary, setting.name
        assert f"`set {setting.name.replace('.', ' ')} " in section("Settings")
    assert set(PURPOSES) <= code_words(section("Names"))


def test_every_option_is_explained_in_the_manual_or_by_help():
    """The index lists every option by itself, so being listed there does not count."""
    manual = code_words(" ".join(page.read_text("utf-8") for page in PAGES if page.name != "rules.md"))
    manual |= code_words(" ".join(f"`{keys}`" for meanings in MEANINGS.values() for keys in meanings))
    unexplained = {
        (verb, key)
        for verb, command in verbs().items()
        for key, slot in form_of(command).options.items()
        if slot not in form_of(command).words and key not in manual
    }
    assert unexplained == set()


@pytest.mark.parametrize("verb", MEANINGS)
def test_help_explains_only_options_that_the_verb_has(verb, tmp_path):
    explained = code_words(" ".join(f"`{keys}`" for keys in MEANINGS[verb])) - {"broadsword"}
    assert explained <= set(form_of(verbs()[verb]).options)
    said = " ".join(fightlog("play", str(tmp_path / "a.fightlog"), input=f"help {verb}\n").output.split())
    assert [meaning for meaning in MEANINGS[verb].values() if meaning not in said] == []


def test_the_architecture_names_every_folder():
    named = code_words((ROOT / "docs" / "architecture.md").read_text("utf-8"))
    parents = ("engine", "engine/rules", "engine/packs", "engine/formats", "projections")
    folders = {file.parent.name for parent in parents for file in (ROOT / parent).glob("*/__init__.py")}
    assert folders - named == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
