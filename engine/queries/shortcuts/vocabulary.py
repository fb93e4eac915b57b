"""The words that fit each field now, and whom a verb is about. Short forms and completion share them."""

import re
from collections.abc import Callable, Iterable

from fightlog.engine.commands.base import Among, Answer, ByFighter, Declaration, Maneuver, OnTurn
from fightlog.engine.commands.combat import AnswerToHit, Attack, End, Move, OnFoot, Pass
from fightlog.engine.commands.readiness import Use
from fightlog.engine.errors import Ambiguous, Invalid
from fightlog.engine.kernel.rulebook import RULES, SETTINGS
from fightlog.engine.notation import names, verbs
from fightlog.engine.notation.forms import Form, Slot
from fightlog.engine.notation.readers import Scope
from fightlog.engine.queries import reference
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import groups, wielding
from fightlog.engine.rules.conditions import built_in
from fightlog.engine.rules.gm import checks
from fightlog.engine.rules.gm.effects import in_force
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.readiness.choosing import modes_in_hand
from fightlog.engine.rules.setup.equipment import catalog
from fightlog.engine.rules.turns import taking_turns
from fightlog.engine.rules.waits import waiting
from fightlog.events.packs import installed
from fightlog.events.words import slug
from fightlog.projections.state import Item, State, in_play

# The marks of fields that take any text, so that a known word is only a suggestion.
_OPEN = ("name", "text", "file")
# The marks of options whose values can do without their key.
_BARE = ("weapon", "mode", "location", "body part or random", "technique", "trigger", "do")


def subjects(state: State, command: type[Declaration]) -> list[str]:
    """Who can be meant when a line names nobody. The one whom the prompt names comes first."""
    if state.pending and (
        issubclass(command, Answer) or command.may_answer or not issubclass(command, OnTurn)
    ):
        return [state.pending]
    up = taking_turns.may_declare(state) or ([state.turn] if state.turn else [])
    if command is End:
        return up[:1]
    return up[-1:] if issubclass(command, Maneuver | Pass | Use) else up[::-1]


def up_next(state: State) -> str | None:
    """Who must answer, or else take the next maneuver."""
    return state.pending or next(iter(subjects(state, Move)), None)


def is_timely(state: State, command: type[Declaration]) -> bool:
    """Whether it is the kind of thing that play is waiting for."""
    if issubclass(command, Answer):
        return state.pending is not None
    return issubclass(command, OnTurn) and state.turn is not None and state.pending is None


def verbs_for(state: State, by: str | None) -> dict[str, type[Declaration]]:
    return {verb: command for verb, command in verbs(state).items() if by is None or command.players}


def needs_subject(command: type[Declaration]) -> bool:
    return issubclass(command, ByFighter)


def is_open(slot: Slot) -> bool:
    return any(mark in slot.marks for mark in _OPEN)


def stands_bare(form: Form, slot: Slot) -> bool:
    """Whether a value is enough to name this option. In an attack `sw` is a swing, and no direction."""
    if slot.name == "path":
        return issubclass(form.command, OnFoot) and not issubclass(form.command, Attack)
    if slot.name in ("toward", "facing", "after", "arc", "dive", "fall", "posture"):
        return False
    if slot.choices:
        is_direction = "nw" in slot.choices
        # A defense's technique has a flag that says the same.
        return not is_direction and slot.name != "technique"
    return any(mark in slot.marks for mark in _BARE) or (slot.name == "to" and "fighter" in slot.marks)


def exactly(word: str, known: Iterable[str]) -> list[str]:
    wanted = slug(word)
    alike = [each for each in known if slug(each) == wanted]
    return [each for each in alike if each == word] or alike


def starting(word: str, known: Iterable[str]) -> list[str]:
    """Those that the word begins. A number stays whole, so `o3` is Orc3."""
    wanted = slug(word)
    if not wanted:
        return []
    if numbered := re.fullmatch(r"([^0-9]+)([0-9]+)", wanted):
        pattern = re.compile(rf"{re.escape(numbered[1])}[^0-9]*{numbered[2]}")
        if found := [each for each in known if pattern.fullmatch(slug(each))]:
            return found
    return [each for each in known if slug(each).startswith(wanted)]


def meant(word: str, known: Iterable[str]) -> list[str]:
    known = list(known)
    return exactly(word, known) or starting(word, known)


def words_for(form: Form, slot: Slot, scope: Scope) -> list[str]:
    """Empty where any word or number will do. Of others' things, only those in plain sight are named."""
    if slot.choices:
        return [choice for choice in slot.choices if choice not in ("yes", "any")]
    if slot.name == "side":
        return list(dict.fromkeys(fighter.side for fighter in scope.state.fighters.values()))
    if form.verb == "gm end-effect" and slot in form.words:
        return in_force(scope.state)
    if (slot.many and "fighter" in slot.marks) or "fighter or side" in slot.marks:
        return [*scope.state.fighters, *groups.words(scope.state)]
    if "weapon" in slot.marks:
        limbs = ["hand"] if issubclass(form.command, AnswerToHit) else ["punch", "kick"]
        return list(dict.fromkeys([*_names(_weapons(scope)), *limbs]))
    if among := slot.mark(Among):
        return list(among.words(scope.state, scope.who))
    source = next((source for mark, source in _SOURCES.items() if mark in slot.marks), None)
    return list(dict.fromkeys(source(scope))) if source else []


def _names(items: Iterable[Item]) -> list[str]:
    return [item.name for item in items]


def _weapons(scope: Scope) -> list[Item]:
    return [item for item in names.owned(scope.state, scope.who) if item.hands or item.gear.natural]


def _modes(scope: Scope) -> list[str]:
    weapons = _weapons(scope)
    named = [item for item in weapons if item.name == scope.said.get("with_")]
    return [mode for item in named or weapons if wielding.current_modes(item) for mode in modes_in_hand(item)]


def _in_targets_hands(scope: Scope) -> list[str]:
    target = scope.state.fighters.get(scope.said.get("target", ""))
    return _names(scope.state.held_by(target)) if target else []


def _checks(scope: Scope) -> Iterable[str]:
    fighter = scope.state.fighters.get(scope.who)
    return checks.levels_of(scope.state, fighter) if fighter else ()


def _settings(scope: Scope) -> list[str]:
    return list(in_play(SETTINGS, scope.state))


def _settings_values(scope: Scope) -> Iterable[str]:
    setting = SETTINGS.get(scope.said.get("name", ""))
    return setting.choices if setting else ()


def _paths(scope: Scope) -> list[str]:
    fields = reference.paths(scope.state)["fighter"]
    owners = [*scope.state.fighters, *groups.words(scope.state)]
    gaps = [f"{f.name}.{other}.distance" for f in scope.state.fighters.values() for other in f.apart]
    return [*(f"{name}.{field}" for name in owners for field in fields), *gaps]


def paths_values(scope: Scope) -> Iterable[str]:
    try:
        kind = names.address(scope.state, scope.said.get("subject", ""), or_group=True).path.kind
    except (Invalid, Ambiguous):
        return ()
    return ("yes", "no") if kind == "flag" else () if isinstance(kind, str) else kind


def _rules(scope: Scope) -> list[str]:
    return [id for id, rule in in_play(RULES, scope.state).items() if rule.waivable]


def _house_rules(scope: Scope) -> list[str]:
    return [id for id, rule in in_play(RULES, scope.state).items() if rule.waivable or rule.numbers]


def _house_changes(scope: Scope) -> list[str]:
    rule = RULES.get(scope.said.get("rule", ""))
    return [*(f"{name}=" for name in rule.named), *(("off", "on") if rule.waivable else ())] if rule else []


# The first of these marks that a field has picks its words.
_SOURCES: dict[object, Callable[[Scope], Iterable[str]]] = {
    "fighter": lambda scope: scope.state.fighters,
    "item": lambda scope: _names(names.owned(scope.state, scope.who)),
    "loose item": lambda scope: _names(names.loose(scope.state)),
    "target's item": _in_targets_hands,
    "gear": lambda scope: [*_names(names.owned(scope.state, scope.who)), *catalog(scope.state)],
    "mode": _modes,
    "location": lambda scope: (*locations.named_in(scope.state), "random", "weapon"),
    "body part": lambda scope: locations.named_in(scope.state),
    "body part or random": lambda scope: (*locations.named_in(scope.state), "random"),
    "check": _checks,
    "technique": lambda scope: techniques.names(scope.state),
    "condition": lambda scope: built_in.known(scope.state),
    "rule": _rules,
    "house rule": _house_rules,
    "house change": _house_changes,
    "pack": lambda scope: installed.names(),
    "setting": _settings,
    "setting's value": _settings_values,
    "path": _paths,
    "path's value": paths_values,
    "trigger": lambda scope: waiting.WATCHED,
    "do": lambda scope: ("attack", "feint", "shoot"),
}
