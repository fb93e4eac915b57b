"""One fighter's options as controls: named, grouped, and each with its odds or the rules that stop it.

These are the candidates that `Fight.options` checks, narrowed to one foe and dressed with the
options that were picked. Nothing here rolls.
"""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from fightlog.engine.commands import combat, readiness
from fightlog.engine.commands.base import Answer, Bare, Declaration, Maneuver
from fightlog.engine.commands.options import VERB_OPTIONS
from fightlog.engine.commands.quoting import quote
from fightlog.engine.errors import Ambiguous, Breach, Invalid, Refused
from fightlog.engine.notation import parse, write
from fightlog.engine.notation.forms import Slot, form_of, verbs
from fightlog.engine.queries.odds import first_roll
from fightlog.engine.queries.probe import try_out
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.offers import candidates, near_foes
from fightlog.engine.rules.turns.taking_turns import may_declare
from fightlog.events.copying import but
from fightlog.events.frames import Defending
from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY
from fightlog.events.rolls import Modifier
from fightlog.projections.state import State, is_on


@frozen
class Control:
    """`target`, `chance` and `working` are those of its first roll. With `breaches` it is refused."""

    line: str
    group: str
    title: str
    detail: str
    breaches: tuple[Breach, ...] = ()
    target: int | None = None
    chance: float | None = None
    skill: str = ""
    working: tuple[Modifier, ...] = ()
    verb: str = ""


@frozen
class Picker:
    """A choice of words to add to the lines of a group. Each is an option as it is typed."""

    group: str
    label: str
    words: tuple[str, ...]


def actors(state: State) -> list[str]:
    """Who can declare now: whoever is asked, or whose turn it is and, after the maneuver, who is next."""
    return [state.pending] if state.pending else may_declare(state)


def foes(state: State, who: str) -> list[str]:
    """The nearest first."""
    return near_foes(state, state.fighters[who])


def pickers(state: State, who: str) -> list[Picker]:
    offered = [option for option in VERB_OPTIONS if option.picker and is_on(state, option.pack)]
    if state.pending and isinstance(state.stack[-1], Defending):
        groups: dict[str, type[Declaration]] = {"answer": combat.AnswerToHit}
    elif state.pending:
        groups, offered = {"answer": combat.Act}, [option for option in offered if option.key == "location"]
    else:
        groups = {"attack": combat.Attack, "move": combat.Move}
        unwanted = "yards" if state.fighters[who].at else "facing"
        offered = [option for option in offered if option.key != unwanted]
    found: dict[tuple[str, str], dict[str, None]] = {}
    for (group, kind), option, verb in product(groups.items(), offered, verbs(state).values()):
        if issubclass(verb, kind) and issubclass(verb, option.verb):
            slot, values = form_of(verb).options[option.key], option.offers
            if "fighter or side" in slot.marks:
                # What is picked for a move goes on every maneuver.
                values = tuple(state.fighters[who].apart) if group == "move" else ()
            words = _words(state, slot, values)
            found.setdefault((group, option.picker), {}).update(dict.fromkeys(words))
    return [Picker(group, label, tuple(words)) for (group, label), words in found.items() if words]


def _words(state: State, slot: Slot, values: tuple[object, ...]) -> list[str]:
    if not slot.shows(state):
        return []
    if "location" in slot.marks:
        values = (
            *(part for part in locations.named_in(state) if part != "torso" and "-" not in part),
            "random",
        )
    elif "technique" in slot.marks:
        values = tuple(techniques.names(state))
    elif slot.is_flag and not values:
        return [slot.key]
    return [f"{slot.key}={quote(str(value))}" for value in values or slot.choices]


def controls(
    state: State, who: str, foe: str = "", picked: Mapping[str, list[str]] = EMPTY, to: str = ""
) -> list[Control]:
    """`picked` has the words for each group's lines, and `to` is the hex that maneuvers go to."""
    found: dict[str, Control] = {}
    footwork = [*picked.get("move", ()), *([f"to={to}"] if to else [])]
    for command in _plain(state, who, foe, moving=bool(footwork)):
        words = [] if _group(command) == "move" else [*picked.get(_group(command), ())]
        words += footwork if isinstance(command, Maneuver) else ()
        line = " ".join([write(command), *(word for word in words if _takes(command, word))])
        if line not in found and (control := _control(state, command, line)):
            found[line] = control
    return list(found.values())


def _plain(state: State, who: str, foe: str, *, moving: bool) -> Iterator[Declaration]:
    # Whoever is next chooses among what they will have once the turn is theirs.
    theirs = state if who == (state.pending or state.turn) else _after_this_turn(state)
    nearest = next(iter(foes(theirs, who)), "")
    for command in candidates(theirs):
        target = getattr(command, "target", "")
        if getattr(command, "who", "") != who or (target and target != nearest):
            continue
        if type(command) is combat.Move and state.fighters[who].at and not moving:
            continue
        changes: dict[str, Any] = {"target": foe} if target and foe else {}
        # A candidate goes some token way, which gives place to the way that was picked.
        if isinstance(command, Maneuver) and moving:
            changes |= {"path": (), "yards": 0}
        yield but(command, **changes)


def _after_this_turn(state: State) -> State:
    return try_out(state, combat.End(state.turn or ""), "").after


def _takes(command: Declaration, word: str) -> bool:
    slot = form_of(type(command)).options.get(word.partition("=")[0])
    return slot is not None and slot.of(command) == slot.default


def _group(command: Declaration) -> str:
    if command.listed_under:
        return command.listed_under
    if isinstance(command, Answer):
        return "answer"
    if isinstance(command, combat.End | combat.Pass):
        return "turn"
    if type(command).__module__ == readiness.__name__:
        return "weapons"
    if isinstance(command, combat.Aim | combat.Evaluate):
        return "tactics"
    if hasattr(command, "target"):
        return "attack"
    if isinstance(command, combat.Move | combat.ChangePosture):
        return "move"
    return "tactics"


def _control(state: State, plain: Declaration, line: str) -> Control | None:
    control = Control(line, _group(plain), *_named(plain), verb=form_of(type(plain)).verb)
    try:
        roll = first_roll(state, parse(line, state))
    except Refused as refusal:
        return but(control, breaches=refusal.breaches)
    except (Ambiguous, Invalid):
        return None
    if roll is None:
        return control
    working = tuple(
        but(each, label=f"{each.label} (house rule)") if each.rule in state.house else each
        for each in roll.modifiers
    )
    return but(control, target=roll.target, chance=float(roll.chance), skill=roll.label, working=working)


def _named(command: Declaration) -> tuple[str, str]:
    """A title, and what tells it from others of that title."""
    form = form_of(type(command))
    said = {
        slot.key: _spoken(slot, slot.of(command))
        for slot in form.options.values()
        if slot.of(command) != slot.default and slot.key != "target"
    }
    title = form.verb
    if type(command) is combat.Attack:
        title = said.pop("technique", "") or said.pop("mode", "") or said.pop("with", title)
    elif form.words and form.words[0].key == title:
        said[form.verb], title = form.verb, said[form.verb]
    elif isinstance(command, combat.End):
        title = "end turn"
    return title.replace("-", " ").capitalize(), ", ".join(said.values()).replace("-", " ")


def _spoken(slot: Slot, value: object) -> str:
    if isinstance(value, Declaration):
        return _named(value)[0].lower()
    bare = slot.mark(Bare)
    if value is True or (bare and value == bare.value):
        return slot.key
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    if "reach" in slot.marks:
        return f"reach {value or 'C'}"
    if slot.key == "hands":
        return "both hands" if value == "both" else f"{value} hand"
    return f"{value} {slot.key}" if slot.key in ("grip", "yards") else str(value)
