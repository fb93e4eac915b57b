"""All that a program may rely on, a line each. To pin more: `cd tests && python -m support.promises`."""

import inspect
import json
import tempfile
from pathlib import Path

import attrs
import click
from click.testing import CliRunner

from fightlog import engine, events, projections
from fightlog.engine import Fight, commands, pack_api
from fightlog.engine.cli import main
from fightlog.engine.commands.base import PURPOSES
from fightlog.engine.notation.forms import COMMON, form_of, verbs
from fightlog.engine.queries import reference
from fightlog.engine.rules.gm import value_paths
from fightlog.engine.web.app import CALLS, make_app
from fightlog.engine.web.seats import Seats
from fightlog.engine.web.table import Table
from fightlog.events.packs import installed

from support.paths import TESTS

PINNED = TESTS / "promises.txt"
PRIVATE = {"timeline", "record", "slices", "public"}
# What a pack may use of the classes that `pack_api` hands it.
FOR_PACKS = {
    pack_api.Pack: "__init__ after at folds handles is_on option path purpose rule runs setting shows "
    "story_only tells traits",
    pack_api.Referee: "amount applies contest emit impose refuse roll stop",
    pack_api.Attempt: "attacker item mode target yards",
    pack_api.Scene: "after before run",
    pack_api.Score: "__init__ plus",
    pack_api.Rule: "__call__ id",
    pack_api.Number: "__init__",
    pack_api.Gauge: "__init__",
    pack_api.Path: "__init__",
}

# A fight with something under every key.
FIGHT = """set stances on
fighter Aiko Initiative=20 side=red at=0,0 facing=s hold=glaive
fighter Bram Initiative=15 side=blue at=0,3 facing=n hold=axe
fighter Cato Initiative=10 side=red at=0,3 facing=s
Aiko carry dagger
place knife at=1,1
terrain wall 4,4
begin
gm effect all -1 on=defense rounds=9 fog
Aiko wait for=readies do="attack"
Bram pass
Cato grapple Bram roll=9 modifier=1 reason=slope
Bram dodge roll=16
dispute 13 by=Bram reason=why
branch other
Aiko evaluate Bram
undo
Aiko attack Bram mode=thrust roll=5
overrule 18 modifier=1 reason=reach"""

READINGS = (
    ("do", "note hello", "Bram fly"),
    ("show",),
    ("replay", "--all"),
    ("why", "12"),
    ("why", "Bram.grappled"),
    ("odds", "Bram dodge"),
    ("branches",),
    ("diff", "main", "other"),
    ("audit",),
    ("verify",),
)
# Within these the keys are names, or the fields of stored shapes, which test_format.py pins.
OPAQUE = {"events", "modes", "sheet", "command", "skills", "traits"}


def _parameters(name, function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name == "self":
            continue
        where = "" if parameter.kind is parameter.KEYWORD_ONLY else f" at {place}"
        yield f"python {name}({parameter.name}{'' if parameter.default is parameter.empty else '='}){where}"


def python_names():
    for module in (engine, commands, pack_api, events, projections):
        for name in module.__all__:
            thing, full = getattr(module, name), f"{module.__name__.removeprefix('fightlog.')}.{name}"
            yield f"python {full}"
            if inspect.isfunction(thing) and thing.__module__.startswith("fightlog."):
                yield from _parameters(full, thing)
            elif module is commands:
                words = [field.name for field in attrs.fields(thing) if not field.kw_only]
                yield from (f"python {full}({word}) at {place}" for place, word in enumerate(words))
    for kind in (Fight, events.Entry, projections.State, projections.Fighter, projections.Item):
        fields = [field.name for field in attrs.fields(kind)] if attrs.has(kind) else []
        for name in {*vars(kind), *fields} - PRIVATE:
            if not name.startswith("_"):
                yield f"python {kind.__name__}.{name}"
                if inspect.isroutine(getattr(kind, name, None)):
                    yield from _parameters(f"{kind.__name__}.{name}", getattr(kind, name))


def pack_members():
    for kind, names in FOR_PACKS.items():
        for name in names.split():
            member = attrs.fields_dict(kind).get(name) if attrs.has(kind) else None
            member = member or getattr(kind, name)
            yield f"python {kind.__name__}.{name}"
            if inspect.isroutine(member):
                yield from _parameters(f"{kind.__name__}.{name}", member)


# What the second verb has gained for itself since the first was pinned as being like it.
GAINED_SINCE = {("block", "dodge"): {"acrobatic", "technique"}}


def _takes_all_of(verb, other):
    mine, theirs = (form_of(verbs()[each]).options for each in (verb, other))
    theirs = {key: slot for key, slot in theirs.items() if key not in GAINED_SINCE.get((verb, other), ())}
    return all(key in mine and set(slot.choices) <= set(mine[key].choices) for key, slot in theirs.items())


def _like(verb, lines):
    """The verb that it was pinned as or, for a new one, the pinned verb that spares it the most lines."""
    others = [other for other in verbs() if _takes_all_of(verb, other)]
    if said := [other for other in others if f"verb {verb} like {other}" in lines]:
        return verbs()[said[0]]
    others = [] if f"verb {verb}" in lines else [verbs()[each] for each in others if f"verb {each}" in lines]
    others = [other for other in others if any(slot.name not in COMMON for slot in form_of(other).slots)]
    return max(others, key=lambda other: len(form_of(other).options), default=None)


def notation():
    """A verb that takes all of another's options is pinned as that one, and then for its own."""
    lines = pinned()
    for verb, command in verbs().items():
        like = _like(verb, lines)
        yield f"verb {verb}" + (f" like {form_of(like).verb}" if like else "")
        for place, slot in enumerate(form_of(command).words):
            yield f"verb {verb} {slot.key.upper()} at {place}"
        for key, slot in form_of(command).options.items():
            if slot.name not in COMMON and not (like and key in form_of(like).options):
                yield from (f"verb {verb} {key}={choice}" for choice in slot.choices or [""])
    yield from (f"roll {purpose}" for purpose in PURPOSES)
    yield from (f"rule {rule.id}" for rule in reference.rules())
    for setting in reference.settings():
        yield from (f"setting {setting.name} {choice}" for choice in setting.choices or ["N"])
    for of, table in (
        ("fight", value_paths.FIGHT),
        ("fighter", value_paths.FIGHTER),
        ("item", value_paths.ITEM),
    ):
        yield from (f"path {of} {name}" for name in table)


def command_line():
    context = click.Context(main)
    for name in main.list_commands(context):
        yield f"command {name}"
        for parameter in main.get_command(context, name).params:
            for flag in parameter.opts:
                choices = getattr(parameter.type, "choices", [""])
                yield from (f"command {name} {flag} {choice}".strip() for choice in choices)


def routes():
    for route in make_app(Table(Fight(), Seats("")), frozenset())._app.routes:
        yield from (f"route {method} {route.path}" for method in route.methods)
    yield from (f"route POST /api/{name}" for name in CALLS)


def _keys(data, path):
    if isinstance(data, list):
        for member in data:
            yield from _keys(member, path)
    elif isinstance(data, dict):
        for key, member in data.items():
            yield f"{path}.{key}"
            if key not in OPAQUE:
                yield from _keys(member, f"{path}.{key}")


def json_keys():
    def output(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments))).stdout

    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "promises.fightlog")
        with Fight.open(log, create=True) as fight:
            for line in FIGHT.splitlines():
                fight.declare(line)
        for name, *rest in READINGS:
            yield from _keys(json.loads(output(name, log, *rest, "--json")), f"json {name}")
        for line in output("export", log, "--as", "jsonl").splitlines():
            yield from _keys(json.loads(line), "json export")
        yield from _keys(
            json.loads(output("recover", log, "-o", log.with_name("new"), "--json")), "json recover"
        )
    for sheet in ("maren.gcs", "armory.eqp"):
        yield from _keys(json.loads(output("sheet", TESTS / "sheets" / sheet, "--json")), "json sheet")


def promises():
    return {*python_names(), *pack_members(), *notation(), *command_line(), *routes(), *json_keys()}


def pinned():
    return set(PINNED.read_text("utf-8").splitlines()) if PINNED.exists() else set()


if __name__ == "__main__":
    installed.load_shipped()
    PINNED.write_text("\n".join(sorted(pinned() | promises())) + "\n", encoding="utf-8", newline="\n")
