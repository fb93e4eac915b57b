"""The part of docs/rules.md that is read off the notation: verbs, options, rolls, paths and weapons."""

from collections.abc import Iterator
from inspect import getdoc

from fightlog.engine.commands.base import PURPOSES, Declaration
from fightlog.engine.commands.body_plans import PLANS
from fightlog.engine.notation.forms import form_of, outline, own_options, verbs
from fightlog.engine.queries import reference
from fightlog.engine.queries.glossary import MEANINGS
from fightlog.engine.queries.manual import grouped
from fightlog.projections.state import State


def table(titles: list[str], rows: list[list[str]]) -> Iterator[str]:
    for cells in [titles, ["---"] * len(titles), *rows]:
        yield "| " + " | ".join(cell.replace("|", r"\|").replace("*", r"\*") for cell in cells) + " |"


def verb_sections() -> Iterator[str]:
    known = verbs()
    yield from ("", "## Verbs", "")
    yield "`help VERB` prints the same at the prompt. What is in brackets can be left out, and a pack's"
    yield "verbs and options need that pack. [The notation](notation.md) says how a line is written."
    for title, group in grouped(known).items():
        yield from ("", f"### {title}", "")
        yield from table(["Line", "Does", "Options"], [_row(known[verb], known["attack"]) for verb in group])
    for verb, meanings in MEANINGS.items():
        yield from ("", f"### Options of {verb}", "")
        yield from table(["Options", "Mean"], [[f"`{keys}`", text] for keys, text in meanings.items()])
    yield from ("", "## Names", "")
    names = {
        "Rolls, to give their dice": sorted(PURPOSES),
        **{f"Paths of the {of}": paths for of, paths in reference.paths(State()).items()},
        "Starter weapons": reference.starter_weapons(),
        "Bodies": list(PLANS),
    }
    yield from table(["Of", "Names"], [[of, f"`{' '.join(words)}`"] for of, words in names.items()])


def _row(command: type[Declaration], attack: type[Declaration]) -> list[str]:
    options = own_options(command)
    like_attack = command is not attack and form_of(command).options.keys() == form_of(attack).options.keys()
    listed = "As `attack`" if like_attack else f"`{' '.join(options)}`" if options else ""
    return [f"`{outline(command)}`", " ".join((getdoc(command) or "").split()), listed]
