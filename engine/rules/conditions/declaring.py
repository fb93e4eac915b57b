"""`condition` and `gm afflict`, and the traits that bring a condition for good."""

from difflib import get_close_matches

from fightlog.engine.commands.conditions import (
    DefineCondition,
    GmAfflict,
    read_skill_modifier,
)
from fightlog.engine.commands.figures import ATTRIBUTES, read_plain_damage, read_resistance
from fightlog.engine.commands.quoting import quote
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.paths import FIGHTER, Path
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics.traits import condition_of
from fightlog.engine.rules.conditions import built_in
from fightlog.engine.rules.conditions.afflicting import (
    AFFLICT,
    MAX_BORNE,
    OWN,
    afflict,
    borne,
    called,
    relieve,
)
from fightlog.events.conditions import Condition, ConditionDefined
from fightlog.events.copying import but
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.setup import TraitGained
from fightlog.events.words import slug
from fightlog.projections.state import State

MAX_DEFINED = 200
DEFINING = rule(
    "setup.condition",
    f"A fight defines at most {MAX_DEFINED} conditions. Defining one again changes it for later bearers.",
    standing="house",
    fixed=BOOKKEEPING,
)
_MODIFIED = (
    {key: key for key in ("attack", "defense", "dodge", "parry", "block")} | ATTRIBUTES | {"move": "Move"}
)

FIGHTER.add("afflictions", Path(lambda state, f: ",".join(slug(each.name) for each in f.afflictions) or None))


def path_to(state: State, name: str) -> Path | None:
    """For `expect Aiko.drunk yes`, and for `conditions`, which are all that `show` lists."""
    if name == "conditions":
        return Path(lambda state, f: ",".join([*f.conditions, *(a.name for a in f.afflictions)]) or None)
    is_borne = any(borne(fighter, name) for fighter in state.fighters.values())
    if is_borne or built_in.key_of(state, name) in built_in.known(state):
        return Path(lambda state, fighter: bool(called(state, fighter, name)), "flag")
    return None


def _defined(command: DefineCondition) -> Condition:
    damage = read_plain_damage(command.damage, command.type or "cr") if command.damage else None
    attribute, strength = read_resistance(command.resisted_by) if command.resisted_by else ("", 0)
    return Condition(
        command.name,
        OWN.id,
        FrozenMap({key: value for field, key in _MODIFIED.items() if (value := getattr(command, field))}),
        FrozenMap(dict(map(read_skill_modifier, command.skills))),
        injury=None if command.type else damage,
        damage=damage if command.type else None,
        # These work from within.
        ignores_dr=command.ignore_dr or command.type in ("tox", "fat"),
        fatigue=read_plain_damage(command.fatigue) if command.fatigue else None,
        heal=read_plain_damage(command.heal) if command.heal else None,
        delay=command.delay or 0,
        interval=command.interval or 1,
        cycles=command.cycles or 0,
        resisted_by=attribute,
        resisted_at=strength,
        unable=command.unable,
        falls=command.falls,
        obvious=command.obvious,
    )


@handles(DefineCondition)
def define(r: Referee, command: DefineCondition) -> None:
    condition, key = _defined(command), slug(command.name)
    if (command.type or command.ignore_dr) and not command.damage:
        r.stop(DEFINING, "type= and ignore-dr need damage=.")
    if (command.delay or command.interval or command.cycles) and not condition.recurs:
        r.stop(DEFINING, "delay=, interval= and cycles= need damage=, fatigue= or heal=.")
    if key not in r.state.conditions and len(r.state.conditions) >= MAX_DEFINED:
        r.stop(DEFINING, f"A fight defines at most {MAX_DEFINED} conditions.")
    if condition == Condition(command.name, OWN.id):
        # A bare name makes a built-in condition the table's own, so that a trait brings it.
        found = built_in.known(r.state).get(built_in.key_of(r.state, key), condition)
        condition = but(found, name=command.name)
    r.emit(ConditionDefined(condition, rule=DEFINING.id))
    for who, fighter in r.state.fighters.items():
        if any(level > 0 and condition_of(r.state, trait) == key for trait, level in fighter.traits.items()):
            afflict(r, who, key, innate=True)


@hooks.after(TraitGained)
def bring_for_good(r: Referee, gained: TraitGained) -> None:
    if not (key := condition_of(r.state, gained.trait)):
        return
    if gained.level > 0:
        afflict(r, gained.who, key, innate=True)
        return
    for each in borne(r[gained.who], key):
        if each.innate:
            relieve(r, gained.who, each)


@handles(GmAfflict)
def bring_on(r: Referee, command: GmAfflict) -> None:
    key, known = built_in.key_of(r.state, command.name), built_in.known(r.state)
    if key not in known:
        hint = f"Known: {', '.join(known)}. `condition` defines another."
        if key in FIGHTER and FIGHTER[key].kind == "flag":
            hint = f"Use `gm set {quote(f'{command.targets[0]}.{key}')} yes`."
        elif nearest := get_close_matches(key, known, 1):
            hint = f"Did you mean {nearest[0]}?"
        r.stop(AFFLICT, f"No condition is called {command.name}. {hint}")
    for who in command.targets:
        if any(each.innate for each in borne(r[who], key)):
            r.stop(AFFLICT, f"{who} has {command.name} for good, as a trait.")
        if len(r[who].afflictions) >= MAX_BORNE and not borne(r[who], key):
            r.stop(AFFLICT, f"A fighter bears at most {MAX_BORNE} conditions.")
    for who in command.targets:
        afflict(r, who, key, command.rounds)


def end_named(r: Referee, text: str) -> bool:
    """For everyone, or for the fighter whose name comes before or after it. Whether anybody bore it."""
    state, wanted = r.state, slug(text)
    found = [(who, each) for who in state.fighters for each in called(state, r[who], wanted)] or [
        (who, each)
        for who in state.fighters
        for name in {wanted.removeprefix(f"{slug(who)}-"), wanted.removesuffix(f"-{slug(who)}")}
        for each in called(state, r[who], name)
    ]
    if found and all(each.innate for _, each in found):
        who, each = found[0]
        r.stop(AFFLICT, f"{who} has {each.name} for good. Giving the trait the level 0 takes it away.")
    for who, each in found:
        if not each.innate:
            relieve(r, who, each)
    return bool(found)
