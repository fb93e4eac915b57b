"""What a front end may look up in the rules without declaring anything."""

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.setup import Join
from fightlog.engine.kernel.decide import decide
from fightlog.engine.kernel.pack import switch_of
from fightlog.engine.kernel.referee import Referee, roller
from fightlog.engine.kernel.rulebook import RULES, SETTINGS, Rule, Setting
from fightlog.engine.kernel.stack import REACTIONS, waivers_at
from fightlog.engine.rules.basics import armory, traits
from fightlog.engine.rules.defense.answering import open_defenses
from fightlog.engine.rules.gm import value_paths
from fightlog.engine.rules.movement.running import jump_inches
from fightlog.engine.rules.setup import joining
from fightlog.events.frames import Defending, Reacting
from fightlog.events.sheet import Character
from fightlog.projections.state import State, in_play

__all__ = [
    "Rule",
    "Setting",
    "inert_traits",
    "jumps",
    "paths",
    "question",
    "roller",
    "rules",
    "settings",
    "switch_of",
]


def rules() -> list[Rule]:
    return sorted(RULES.values(), key=lambda rule: rule.id)


def settings() -> list[Setting]:
    return sorted(SETTINGS.values(), key=lambda setting: setting.name)


def paths(state: State) -> dict[str, list[str]]:
    """The fields of the `fight`, of a `fighter` and of an `item`."""
    tables = {
        "fight": value_paths.FIGHT,
        "fighter": in_play(value_paths.FIGHTER, state),
        "item": value_paths.ITEM,
    }
    return {of: list(table) for of, table in tables.items()}


def starter_weapons() -> list[str]:
    return list(armory.STARTERS)


def inert_traits(character: Character) -> list[str]:
    return [trait for trait in character.traits if traits.is_inert(State(), trait)]


def left_out(character: Character) -> tuple[str, ...]:
    return joining.left_out(State(), character)


def jumps(character: Character) -> dict[str, int]:
    """In inches and in full. In combat each is half as far."""
    state = decide(State(), Join("jumper", character=character), None)[1]
    fighter = state.fighters["jumper"]
    return {
        f"{start} {kind}": jump_inches(state, fighter, high=kind == "high", run=run)
        for kind in ("high", "broad")
        for start, run in (("standing", 0), ("running", fighter.sheet.move))
    }


def question(state: State) -> str:
    """What must be answered, and by whom. Empty if nothing is pending."""
    frame = state.stack[-1] if state.stack else None
    if isinstance(frame, Defending):
        defenses = open_defenses(Referee(state, Declaration(waive=waivers_at(state.stack))), frame)
        verbs = ", ".join(dict.fromkeys(defense.syntax for defense in defenses))
        return f"{frame.asks} must answer {frame.hit.attacker}'s hit: {verbs} or take."
    if isinstance(frame, Reacting):
        trigger = frame.queue[0]
        if not trigger.confirmed:
            return (
                f"{trigger.who} may be set off: the GM confirms with `gm trigger`, or {trigger.who} declines."
            )
        if trigger.kind not in REACTIONS:  # its pack is missing
            return f"{trigger.who} must answer."
        return REACTIONS[trigger.kind].question.format(who=trigger.who, cause=frame.cause or "The GM")
    return ""
