"""From a command to the line that says it in full."""

from collections.abc import Iterator

from fightlog.engine.commands.base import Bare, ByFighter, Declaration, Figure, Together
from fightlog.engine.commands.quoting import quote
from fightlog.engine.errors import Invalid
from fightlog.engine.notation.forms import COMMON, Form, Slot, form_of
from fightlog.events.copying import but
from fightlog.events.shapes import Command
from fightlog.events.words import Hex, slug

_CAPITALS = {key.lower(): key for key in ("ST", "DX", "IQ", "HT", "HP", "FP", "DR", "SM", "Will", "Per")}


def write(command: Command) -> str:
    """Reading the line gives the same command, less any sheet or library that it carries."""
    if isinstance(command, Together):
        members = [member for member in command.members if isinstance(member, ByFighter)]
        first = but(members[0], **{name: getattr(command, name) for name in COMMON})
        return " ".join([",".join(quote(member.who) for member in members), *_words(first)])
    who = getattr(command, "who", "")
    return " ".join([*([quote(str(who))] if who else []), *_words(command)])


def _words(command: Command) -> Iterator[str]:
    assert isinstance(command, Declaration)
    form = form_of(type(command))
    yield form.verb
    said = [slot for slot in form.options.values() if slot.of(command) != slot.default]
    for index, slot in enumerate(form.words):
        if slot not in said and index >= form.needed:
            break
        said = [other for other in said if other is not slot]
        yield _bare(form, slot, slot.of(command))
    for slot in sorted(said, key=lambda slot: slot.name in COMMON):
        yield from _option(slot, slot.of(command))
    if strays := command.extras.keys() - {slot.key for slot in form.slots if slot.added}:
        raise Invalid(f"`{form.verb}` keeps no option called {min(strays)} in its extras.")
    for call in command.called:
        yield f"{quote(f'{call.who}.{call.purpose}') if call.who else call.purpose}={call.total}"


def _bare(form: Form, slot: Slot, value: object) -> str:
    if "setting" in slot.marks and isinstance(value, str):
        return value.replace("option.", "option ")
    if (slot.kind is Hex or "house change" in slot.marks) and isinstance(value, tuple):
        return " ".join(map(str, value)) if slot.many else str(value)
    flag = form.options.get(slug(value)) if isinstance(value, str) else None
    return quote(str(value), always=True) if flag and flag.is_flag else _value(slot, value)


def _option(slot: Slot, value: object) -> Iterator[str]:
    key, bare = _CAPITALS.get(slot.key, slot.key), slot.mark(Bare)
    if (slot.kind is bool and value is True) or (bare and value == bare.value):
        yield key
    elif slot.kind is Command:
        for inner in value if isinstance(value, tuple | list) else (value,):
            text = " ".join(_words(inner)) if isinstance(inner, Declaration) else str(inner)
            yield f"{key}={quote(text, always=True)}"
    else:
        yield f"{key}={_value(slot, value)}"


def _value(slot: Slot, value: object) -> str:
    if isinstance(value, tuple | list):
        return ",".join(quote(str(part)) for part in value)
    if "reach" in slot.marks and value == 0:
        return "C"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    is_figure = "path's value" in slot.marks or any(isinstance(mark, Figure) for mark in slot.marks)
    return str(value) if is_figure and set(str(value)) <= set("0123456789C,*+-=") else quote(str(value))
