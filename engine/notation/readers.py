"""Reading one field's value from its word. Each kind of field has a reader, found by its marks."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from typing import Any

from attrs import define, field

from fightlog.engine.commands.areas import read_caught, read_spot
from fightlog.engine.commands.base import Figure, Span
from fightlog.engine.commands.figures import read_plain_damage
from fightlog.engine.errors import Ambiguous, Invalid
from fightlog.engine.kernel.rulebook import RULES, SETTINGS
from fightlog.engine.notation import names
from fightlog.engine.notation.forms import Slot
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import groups
from fightlog.engine.rules.gm import checks
from fightlog.engine.rules.gm.value_paths import Address, Path
from fightlog.engine.rules.injury import locations
from fightlog.events.errors import PackError
from fightlog.events.house import figure as figure_of
from fightlog.events.packs import installed
from fightlog.events.words import Hex, slug
from fightlog.projections.state import State, in_play

MAX_NUMBER = 1_000_000
MAX_COORDINATE = 10_000
MAX_NAME = 80
MAX_TEXT = 2_000
MAX_LIST = 1_000

LOCATIONS = (*locations.BODY_PARTS, "random", "weapon")
_RESERVED = ("all", "none", "gm", "expect")
_YES, _NO = ("yes", "on", "true"), ("no", "off", "false")


@define
class Scope:
    """What a word is read against: the fight, who is acting, and the fields read so far."""

    state: State
    who: str = ""
    said: dict[str, Any] = field(factory=dict)


def whole_number(word: str, low: float = -MAX_NUMBER, high: float = MAX_NUMBER) -> int:
    if not re.fullmatch(r"[+-]?[0-9]+", word):
        raise Invalid(f'"{word}" is not a whole number.')
    return int(_within(word, low, high))


def _number(word: str, low: float, high: float) -> float:
    if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]{1,2})?", word):
        raise Invalid(f'"{word}" is not a number. Write it like 5 or 5.25.')
    return _within(word, low, high)


def _within(word: str, low: float, high: float) -> float:
    if not low <= float(word) <= high:
        raise Invalid(f"{word[:20]} is out of range: {low:,} to {high:,}.")
    return float(word)


def one_of(what: str, word: str, choices: Iterable[str]) -> str:
    if slug(word) not in choices:
        raise Invalid.unknown(what, word, choices)
    return slug(word)


def yes_or_no(word: str) -> bool:
    if slug(word) not in (*_YES, *_NO):
        raise Invalid(f'"{word}" is neither yes nor no.')
    return slug(word) in _YES


def hexes(words: list[str]) -> list[Hex]:
    if len(words) % 2:
        raise Invalid(f'"{",".join(words)}" is not a hex. Write it like 2,-1.')
    numbers = [whole_number(word.strip(), -MAX_COORDINATE, MAX_COORDINATE) for word in words]
    return [Hex(*numbers[at : at + 2]) for at in range(0, len(numbers), 2)]


def _hex(word: str) -> Hex:
    if word.count(",") != 1:
        raise Invalid(f'"{word}" is not a hex. Write it like 2,-1.')
    return hexes(word.split(","))[0]


def _door(scope: Scope, word: str) -> str:
    """`open the door at 2,1` will do. With no hex, the rules find the door."""
    said = [each for each in word.lower().split() if each not in ("the", "door", "at")]
    return str(_hex(" ".join(said))) if said else ""


def _reach(word: str) -> int:
    return 0 if slug(word) == "c" else whole_number(word, 0, 30)


def _name(scope: Scope, word: str) -> str:
    name = " ".join(word.split())
    if not slug(name) or len(name) > MAX_NAME:
        raise Invalid(f"A name has 1 to {MAX_NAME} characters, and not only dashes.")
    return name


def _new_fighter(scope: Scope, word: str) -> str:
    if slug(word) in _RESERVED:
        raise Invalid(f'"{word}" means something else in the notation, so it cannot name a fighter.')
    return _name(scope, word)


def _not_a_number(scope: Scope, word: str) -> str:
    if word.lstrip("#").isdecimal():
        raise Invalid("A number would be taken for an entry. Use a word.")
    return _name(scope, word)


def _text(scope: Scope, word: str) -> str:
    if len(word) > MAX_TEXT:
        raise Invalid(f"That text has {len(word):,} characters, and the limit is {MAX_TEXT:,}.")
    return word.strip()


def _number_or_dice(scope: Scope, word: str) -> int | str:
    if re.fullmatch(r"[+-]?[0-9]+", word):
        return whole_number(word, 1)
    with suppress(ValueError):
        if (dice := read_plain_damage(word)).dice and dice.divisor == 1:
            return word
    raise Invalid(f'"{word}" is neither a whole number nor dice. Write it like 4, 1d or 2d+1.')


def _own_item(scope: Scope, word: str) -> str:
    return names.item(scope.state, names.owned(scope.state, scope.who), word)


def _weapon(scope: Scope, word: str) -> str:
    return slug(word) if slug(word) in names.LIMBS else _own_item(scope, word)


def _targets_item(scope: Scope, word: str) -> str:
    target, state = scope.said.get("target"), scope.state
    others = [item for item in state.items.values() if item.hands and item.owner != scope.who]
    return names.item(state, names.owned(state, target) if target else others, word)


def _check(scope: Scope, who: str, word: str) -> str:
    """An attribute, a skill or a number, with any modifier, in its one spelling."""
    name, change = checks.split(_name(scope, word))
    if not (name.isascii() and name.isdecimal()):
        known = {slug(key): key for key in checks.levels_of(scope.state, scope.state.fighters[who])}
        meant = checks.meanings(scope.state, scope.state.fighters[who], name)
        if len(meant) > 1:
            raise Ambiguous(f"{who} has more than one {name}.", meant)
        name = meant[0] if meant else name
        name = known[one_of(f"attribute or skill of {who}'s called", name, known)]
    return (str(whole_number(name, 0, 1000)) if name.isdecimal() else name) + (
        f"{change:+}" if change else ""
    )


def _anothers_check(scope: Scope, word: str) -> str:
    """With only a name, the other rolls against the same thing."""
    who, _, what = (word, "", "") if names.known_fighter(scope.state, word) else word.rpartition(".")
    who = names.fighter(scope.state, who or what)
    return f"{who}.{_check(scope, who, what or checks.split(scope.said['against'])[0])}"


def _pack(scope: Scope, word: str) -> str:
    """It is loaded here, so that `decide` imports nothing."""
    try:
        if installed.load(slug(word)):
            return slug(word)
    except PackError as error:
        raise Invalid(str(error)) from error
    # There are few packs, so the nearest is often nothing like it.
    known = installed.names()
    nearest = next(iter(get_close_matches(slug(word)[:60], known, n=1, cutoff=0.7)), None)
    raise Invalid(f'There is no installed pack "{word}". Installed: {", ".join(known)}.', nearest=nearest)


def _setting(scope: Scope, word: str) -> str:
    name = slug(word)
    if name in SETTINGS or f"option.{name}" in SETTINGS:
        return name if name in SETTINGS else f"option.{name}"
    if name in installed.names():
        raise Invalid(f"{name} is a pack, not a setting.", nearest=f"pack {name}")
    shown = in_play(SETTINGS, scope.state)
    what = "option" if name.startswith("option.") else "setting"
    alike = [key.removeprefix("option.") for key in shown if key.startswith("option.") == (what == "option")]
    raise Invalid.unknown(what, word.removeprefix("option."), alike)


def _settings_value(scope: Scope, word: str) -> str:
    choices = SETTINGS[scope.said["name"]].choices
    if not choices:
        return str(whole_number(word, -100, 100))
    if "on" in choices and slug(word) in (*_YES, *_NO):
        return "on" if yes_or_no(word) else "off"
    return one_of("choice", word, choices)


def _house_rule(scope: Scope, word: str) -> str:
    """One of a pack that is still off will do, since a campaign file may come before the pack's line."""
    if "/" in word:
        _pack(scope, word.partition("/")[0])
    if slug(word) not in RULES:
        known = RULES if "/" in word else in_play(RULES, scope.state)
        raise Invalid.unknown("rule", word, known)
    return slug(word)


def _house_change(scope: Scope, word: str) -> str:
    """`on`, `off`, `NAME=default` or `NAME=NUMBER`, in its one spelling."""
    rule = RULES[scope.said["rule"]]
    name, is_number, value = (part.strip() for part in word.partition("="))
    if not is_number and slug(name) in (*_YES, *_NO):
        return "on" if yes_or_no(name) else "off"
    if not rule.numbers:
        raise Invalid(f"{rule.id} has no numbers to change.{' It can be `off` or `on`.' * rule.waivable}")
    if not is_number and slug(name) not in rule.named:
        ways = [*(f"{each}=" for each in rule.named), *(("on", "off") if rule.waivable else ())]
        raise Invalid.unknown(f"change to {rule.id} called", name, ways)
    name = one_of(f"number of {rule.id} called", name, rule.named)
    number = rule.named[name]
    if not value:
        raise Invalid(f"{name}= needs a number, or `default`.")
    if slug(value) == "default":
        return f"{name}=default"
    read = whole_number if isinstance(number.default, int) else _number
    try:
        return f"{name}={figure_of(read(value, number.least, number.most) + 0)}"
    except Invalid as error:
        raise Invalid(f"{name}: {error.reason} The default is {figure_of(number.default)}.") from None


def _house_changes(scope: Scope, words: tuple[str, ...]) -> tuple[str, ...]:
    changes = [_house_change(scope, word) for word in words]
    named = [change.partition("=")[0] if "=" in change else "on or off" for change in changes]
    if twice := [name for name, count in Counter(named).items() if count > 1]:
        raise Invalid(f"{twice[0]} is given twice.")
    if not changes:
        raise Invalid("`house` needs a change: NAME=NUMBER, NAME=default, off or on.")
    return tuple(changes)


def path_value(path: Path, word: str) -> str:
    """In the one spelling that the rules read."""
    if path.kind == "number":
        change, number = (word[:2], word[2:]) if word[:2] in ("+=", "-=") else ("", word)
        return change + str(whole_number(number, 0 if change else -MAX_NUMBER))
    if path.kind == "flag":
        return "yes" if yes_or_no(word) else "no"
    if path.kind == "hex":
        return str(_hex(word))
    if path.kind == "reach":
        return str(_reach(word) or "C")
    return word if isinstance(path.kind, str) else one_of("choice", word, path.kind)


def _paths_value(scope: Scope, word: str) -> str:
    return path_value(Address.each(scope.said["subject"], scope.state)[0].path, _text(scope, word))


def _fighter_or_side(scope: Scope, word: str) -> str:
    """A group stays a word, and means whoever is in it when the line is decided."""
    if names.known_fighter(scope.state, word) is None and groups.members(scope.state, word):
        return slug(word.removesuffix("*")) + "*" * word.endswith("*")
    return names.fighter(scope.state, word)


def _yards_or_none(scope: Scope, word: str) -> str:
    return {"none": "none", "c": "0"}.get(word.lower()) or str(whole_number(word, 0, 100_000))


def _caught(scope: Scope, word: str) -> str:
    """`Aiko,Orc*:3`, with every fighter named."""
    named = {
        name: yards
        for group, yards in read_caught(word).items()
        for name in names.targets(scope.state, [group])
    }
    if not named:
        raise Invalid("Name those who are caught, as in Aiko,Bram:2.")
    return ",".join(name if yards is None else f"{name}:{yards}" for name, yards in named.items())


# The first of these marks that a field has picks its reader.
READERS: dict[object, Callable[[Scope, str], object]] = {
    "new fighter": _new_fighter,
    "not a number": _not_a_number,
    "name": _name,
    "text": _text,
    "file": _text,
    "entry": lambda scope, word: _name(scope, word).removeprefix("#"),
    "fighter or side": _fighter_or_side,
    "yards or none": _yards_or_none,
    "fighter": lambda scope, word: names.fighter(scope.state, word),
    "hex": lambda scope, word: str(_hex(word)),
    "door": _door,
    "caught": _caught,
    "hex or caught": lambda scope, word: str(_hex(word)) if read_spot(word) else _caught(scope, word),
    "number or dice": _number_or_dice,
    "item": _own_item,
    "weapon": _weapon,
    "loose item": lambda scope, word: names.item(scope.state, names.loose(scope.state), word),
    "target's item": _targets_item,
    "gear": lambda scope, word: names.gear(scope.state, scope.who, word),
    "mode": lambda scope, word: slug(_name(scope, word)) + "-" * word.endswith("pi-"),
    "location": lambda scope, word: one_of("hit location", word, LOCATIONS),
    "body part": lambda scope, word: one_of("hit location", word, locations.BODY_PARTS),
    "body part or random": lambda scope, word: one_of("hit location", word, LOCATIONS[:-1]),
    "check": lambda scope, word: _check(scope, scope.who, word),
    "another's check": _anothers_check,
    "technique": lambda scope, word: one_of("technique", word, techniques.names(scope.state)),
    "rule": lambda scope, word: one_of("rule", word, RULES),
    "house rule": _house_rule,
    "reach": lambda scope, word: _reach(word),
    "pack": _pack,
    "setting": _setting,
    "setting's value": _settings_value,
    "path": lambda scope, word: str(names.address(scope.state, word, or_group=True)),
    "path's value": _paths_value,
}


@cache
def _reader_of(slot: Slot) -> Callable[[Scope, str], object] | None:
    return next((reader for mark, reader in READERS.items() if mark in slot.marks), None)


def read_one(slot: Slot, scope: Scope, word: str) -> object:
    if reader := _reader_of(slot):
        return reader(scope, word)
    if slot.choices:
        return word.lower() if word.lower() in slot.choices else one_of(slot.key, word, slot.choices)
    if figure := slot.mark(Figure):
        try:
            figure.read(word)
        except ValueError as error:
            raise Invalid(str(error)) from None
        return word
    span = slot.mark(Span) or Span(-MAX_NUMBER, MAX_NUMBER)
    if slot.kind in (int, float):
        return (whole_number if slot.kind is int else _number)(word, span.low, span.high)
    return _hex(word) if slot.kind is Hex else yes_or_no(word) if slot.kind is bool else _text(scope, word)


def read_many(slot: Slot, scope: Scope, parts: tuple[str, ...]) -> tuple[object, ...]:
    if "or all" in slot.marks and [slug(part) for part in parts] == ["all"]:
        return ("all",)
    if "fighter" in slot.marks:
        return tuple(names.targets(scope.state, parts))
    if "house change" in slot.marks:
        return _house_changes(scope, parts)
    if "name" not in slot.marks and "gear" not in slot.marks:
        parts = tuple(word.strip() for part in parts for word in part.split(","))
    if slot.kind is Hex:
        return tuple(hexes(list(parts)))
    if len(parts) > MAX_LIST:
        raise Invalid(f"A list holds at most {MAX_LIST:,}.")
    return tuple([read_one(slot, scope, part) for part in parts])
