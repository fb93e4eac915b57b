"""Extends fixtures/logs/, and rewrites nothing: `cd tests && python -m support.freezing`."""

import json
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import attrs

from fightlog.engine import Fight
from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.including import Include
from fightlog.engine.formats.scripts.script import play_file
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.packs import installed
from fightlog.events.shapes import SHAPES, Event, Shape
from fightlog.events.words import Hex

from support.paths import FIXTURES

LOGS = FIXTURES / "logs"
SCHEMA = LOGS / "shapes.json"


# A record's name is not stored, so it can change. The schema keeps the one that it was frozen under.
FROZEN_AS = {"BareRoll": "Throw", "Grasp": "Hold", "HeldAction": "Wait"}
# What the state has since come to remember of old events. The frozen states cannot have it.
REMEMBERED_SINCE = {("Turn", "stopped")}
_NAMED = {}


def plain(value):
    """As JSON, less the fields that are at their default, so that a new field changes nothing."""
    if attrs.has(type(value)):
        own = {
            field.name: (getattr(value, field.name), field.default)
            for field in attrs.fields(type(value))
            if field.init
        }
        own = {name: own[name] for name in own if (type(value).__name__, name) not in REMEMBERED_SINCE}
        fields = {name: plain(now) for name, (now, default) in own.items() if now != default}
        return {"is": value.tag.partition(".")[0], **fields} if isinstance(value, Shape) else fields
    if isinstance(value, dict):
        return {str(key): plain(member) for key, member in value.items()}
    return [plain(member) for member in value] if isinstance(value, tuple) else value


def _spelled(kind, records):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        return _spelled(parts[0], records)
    if origin in (Union, UnionType, Literal):
        return "|".join(part if isinstance(part, str) else _spelled(part, records) for part in parts)
    if origin in (tuple, FrozenMap):
        return f"[{_spelled(parts[0], records)}]" if origin is tuple else f"{{{_spelled(parts[1], records)}}}"
    name = FROZEN_AS.get(kind.__name__, kind.__name__)
    assert _NAMED.setdefault(name, kind) is kind, f"Two records are called {name}."
    if attrs.has(kind) and not issubclass(kind, Shape) and name not in records:
        records[name] = _fields(kind, records)
    assert kind in (int, float, str, bool, NoneType, Hex) or attrs.has(kind) or issubclass(kind, Shape), kind
    return "null" if kind is NoneType else name


def _fields(kind, records):
    """Each field as `type`, or `type = default`."""
    fields = {}
    for field in (field for field in attrs.fields(kind) if field.init):
        default = "" if field.default is attrs.NOTHING else f" = {json.dumps(plain(field.default))}"
        fields[field.name] = _spelled(field.type, records) + default
    return fields


def schema():
    records = {}
    shapes = {tag: _fields(kind, records) for tag, kind in sorted(SHAPES.items())}
    return shapes | dict(sorted(records.items()))


def broken_by(now, frozen):
    """What a stored log could hold that would no longer be read as it was."""
    for name, fields in frozen.items():
        for field, was in fields.items() if name in now else ():
            kinds, _, default = was.partition(" = ")
            new_kinds, _, new_default = now[name].get(field, "").partition(" = ")
            if not _choices(kinds) <= _choices(new_kinds) or default not in ("", new_default):
                yield f"{name}: {field} was {was}"
        for field, spec in now.get(name, {}).items():
            if field not in fields and " = " not in spec:
                yield f"{name}: the new {field} has no default"


def _choices(kinds):
    return (
        {(kinds[0] in "[{" and kinds[0], kind) for kind in kinds.strip("[]{}").split("|")} if kinds else set()
    )


def tags_in(fight):
    return {shape.tag for entry in fight.entries() for shape in (entry.command, *entry.events)}


def missing_tags():
    tags = {tag for tag, kind in SHAPES.items() if issubclass(kind, Event | Declaration)}
    # The lines that it brings are stored in its place.
    tags.remove(Include.tag)
    for log in LOGS.glob("*.fightlog"):
        with Fight.open(log, read_only=True) as fight:
            tags -= tags_in(fight)
    return tags


def outcome_of(fight):
    """What a log must fold to. The heads after each entry pin undo, rulings and branches."""
    heads = [fight.timeline.head_after(entry.number) for entry in fight.entries()]
    return {"hash": fight.entry(fight.last).hash, "heads": heads, "state": plain(fight.state)}


def _write(path, members):
    lines = [f"{json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in members.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


def main():
    installed.load_shipped()
    frozen = json.loads(SCHEMA.read_text("utf-8")) if SCHEMA.exists() else {}
    if broken := list(broken_by(schema(), frozen)):
        raise SystemExit("Raise the version and add an upcaster first:\n" + "\n".join(broken))
    _write(SCHEMA, frozen | schema())
    fights = {}
    for script in sorted(FIXTURES.rglob("*.fight")):
        if not (LOGS / f"{script.stem}.fightlog").exists():
            fight = fights[script.stem] = Fight()
            list(play_file(fight, script))
    missing = missing_tags()
    while missing:
        name = max(fights, key=lambda name: len(tags_in(fights[name]) & missing))
        if not tags_in(fights[name]) & missing:
            raise SystemExit(f"Write a fixture that has: {', '.join(sorted(missing))}")
        missing -= tags_in(fights[name])
        fights[name].save_as(LOGS / f"{name}.fightlog")
        _write(LOGS / f"{name}.json", outcome_of(fights[name]))
        print(f"Froze {name}")


if __name__ == "__main__":
    main()
